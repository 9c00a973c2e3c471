#pragma once

#include <map>
#include <string>
#include <utility>

#include "check/rules/advice.hpp"
#include "model/analysis/context.hpp"
#include "model/analysis/known_faults.hpp"

namespace countercheck {

/// One architecture with one job's definitions.
struct JobContext {
  JobContext(const Target& target, const std::string& architecture, DefinitionIndex definitions,
             bool knows_metrics);

  ArchitectureContext context;
  NameAdvisor advisor;
  KnownFaults faults;
};

/// The contexts for the lists of one target. A list defines nothing, so the next one can go on with
/// what was worked out for it. The target and the indexes must outlive this.
class JobContexts {
 public:
  JobContexts(const Target& target, bool knows_metrics, SharedIndexes& indexes)
      : target_(target), knows_metrics_(knows_metrics), indexes_(indexes) {}

  const Target& target() const { return target_; }
  bool knows_metrics() const { return knows_metrics_; }

  /// Call it between lists: it may free the contexts, so that their memory stays bounded.
  void forget_if_many();

  /// `definitions` may be null.
  JobContext& of(const DocumentPtr& definitions, const std::string& architecture);

 private:
  const Target& target_;
  bool knows_metrics_;
  SharedIndexes& indexes_;
  std::map<std::pair<DocumentPtr, std::string>, JobContext> known_;
};

}  // namespace countercheck
