#include "jobs/rules/job_contexts.hpp"

namespace countercheck {

JobContext::JobContext(const Target& target, const std::string& architecture,
                       DefinitionIndex definitions, bool knows_metrics)
    : context(target, architecture, std::move(definitions)),
      advisor(context.scope, target, knows_metrics),
      faults(context.scope, target.release) {}

void JobContexts::forget_if_many() {
  constexpr std::size_t most_kept = 64;  // A list without a target takes about 25.
  if (known_.size() > most_kept) known_.clear();
}

JobContext& JobContexts::of(const DocumentPtr& definitions, const std::string& architecture) {
  const std::pair key{definitions, architecture};
  if (const auto known = known_.find(key); known != known_.end()) return known->second;
  // Only one index can be shared with other contexts. The extra files' serves the most.
  std::vector<DocumentPtr> of_job;
  if (definitions) of_job.push_back(definitions);
  DefinitionIndex index = target_.extras.empty()
                              ? DefinitionIndex({}, indexes_.of(of_job))
                              : DefinitionIndex(pointers_to(of_job), indexes_.of(target_.extras));
  return known_.try_emplace(key, target_, architecture, std::move(index), knows_metrics_)
      .first->second;
}

}  // namespace countercheck
