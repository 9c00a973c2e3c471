#include "rules/job_contexts.hpp"

namespace countercheck {

JobContext::JobContext(const Target& target, const std::string& architecture,
                       DefinitionIndex definitions, bool knows_metrics)
    : context(target, architecture, std::move(definitions)),
      advisor(context.scope, target, knows_metrics),
      faults(context.scope, target.release) {}

JobContext& JobContexts::of(const DocumentPtr& definitions, const std::string& architecture) {
  const std::pair key{definitions, architecture};
  of_this_list_.insert(of_last_list_.extract(key));
  if (const auto known = of_this_list_.find(key); known != of_this_list_.end()) {
    return known->second;
  }
  // An index outlasts the context: that of the extra files, or else that of the job's.
  std::vector<DocumentPtr> of_job;
  if (definitions) of_job.push_back(definitions);
  DefinitionIndex index = target_.extras.empty()
                              ? DefinitionIndex({}, indexes_.of(of_job))
                              : DefinitionIndex(pointers_to(of_job), indexes_.of(target_.extras));
  return of_this_list_.try_emplace(key, target_, architecture, std::move(index), knows_metrics_)
      .first->second;
}

}  // namespace countercheck
