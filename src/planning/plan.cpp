#include "planning/plan.hpp"

#include <map>

namespace countercheck {

namespace {

/// The requests of the jobs that differ in nothing else.
struct Pool {
  bool multiplexed;
  JobOptions options;
  const Document* definitions;
  std::vector<const Request*> requests;
};

JobOptions without_unset(const JobOptions& options) {
  JobOptions set;
  for (const auto& [key, value] : options) {
    if (value != unset_option) set.emplace(key, value);
  }
  return set;
}

std::vector<Pool> pools_of(const CounterList& list) {
  std::vector<Pool> pools;
  std::map<JobOptions, std::size_t> by_options;
  for (const Job& job : list.jobs) {
    Pool pool{job.multiplexed, options_of(job, list), job.definitions.get(), {}};
    for (const Group& group : job.groups) {
      for (const Request& request : group.requests) pool.requests.push_back(&request);
    }
    const JobOptions set = without_unset(pool.options);
    if (pool.requests.empty() && set.empty()) continue;
    const bool may_join = !job.multiplexed && !pool.requests.empty();
    const std::size_t index =
        may_join ? by_options.emplace(set, pools.size()).first->second : pools.size();
    if (index == pools.size()) {
      pools.push_back(std::move(pool));
      continue;
    }
    Pool& earlier = pools[index];
    earlier.options.merge(pool.options);
    earlier.requests.insert(earlier.requests.end(), pool.requests.begin(), pool.requests.end());
  }
  return pools;
}

std::vector<RequestedName> collectable_names(const Pool& pool, ArchitectureContext& context,
                                             std::vector<Omission>& omissions) {
  std::vector<RequestedName> names;
  for (const Request* request : pool.requests) {
    for (const RequestedName& name : request->names) {
      const Symbol* symbol = context.scope.resolve(name.counter);
      std::string reason = symbol != nullptr ? why_uncollectable(context, *symbol) : "";
      if (symbol != nullptr && reason.empty()) {
        names.push_back(name);
      } else {
        omissions.push_back({request->span, std::string(name.text), std::move(reason)});
      }
    }
  }
  return names;
}

}  // namespace

std::vector<std::string> expand_patterns(const std::vector<std::string>& names,
                                         const Target& target) {
  const ArchitectureContext context(target, only_architecture(target));
  std::vector<std::string> expanded;
  for (const std::string& list : names) {
    for (const auto word : split(list, " \t\r\n,;")) {
      const RequestedName name = parse_requested_name(word);
      const std::size_t before = expanded.size();
      if (has_wildcard(name.counter)) {
        for (const auto counter : context.scope.counter_names()) {
          if (matches_pattern(counter, name.counter)) {
            expanded.push_back(std::string(counter).append(name.qualifier));
          }
        }
      }
      if (expanded.size() == before) expanded.emplace_back(word);
    }
  }
  return expanded;
}

Plan plan_jobs(const CounterList& list, const Target& target) {
  Plan plan;
  plan.definitions = job_definitions(list);
  plan.definitions.insert(plan.definitions.end(), target.extras.begin(), target.extras.end());
  for (const Pool& pool : pools_of(list)) {
    ArchitectureContext context(target, only_architecture(target), pool.definitions);
    Passes passes = plan_passes(context, collectable_names(pool, context, plan.omissions));
    if (passes.passes.empty() && without_unset(pool.options).empty()) continue;
    if (pool.multiplexed || passes.passes.empty()) {
      plan.jobs.push_back({std::move(passes.passes), pool.multiplexed, pool.options});
      ++plan.lower_bound;
      continue;
    }
    for (Pass& pass : passes.passes) plan.jobs.push_back({{std::move(pass)}, false, pool.options});
    plan.lower_bound += passes.lower_bound;
  }
  return plan;
}

std::string write_plan(const std::vector<PlannedJob>& jobs, std::string_view path) {
  std::vector<JobDraft> drafts;
  for (const PlannedJob& job : jobs) {
    JobDraft& draft = drafts.emplace_back(JobDraft{{}, job.multiplexed, job.options});
    for (const Pass& group : job.groups) draft.groups.push_back(group.counters);
  }
  return write_list(drafts, path);
}

}  // namespace countercheck
