#include "collect/plan.hpp"

#include <map>
#include <set>

#include "model/analysis/metrics.hpp"
#include "model/definitions/writer.hpp"

namespace countercheck {

namespace {

/// The requests of the jobs that differ in nothing else.
struct Pool {
  bool multiplexed;
  JobOptions options;
  const Document* definitions;
  std::vector<const Group*> groups;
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
      if (!group.requests.empty()) pool.groups.push_back(&group);
    }
    const JobOptions set = without_unset(pool.options);
    if (pool.groups.empty() && set.empty()) continue;
    const bool may_join = !job.multiplexed && !pool.groups.empty();
    const std::size_t index =
        may_join ? by_options.emplace(set, pools.size()).first->second : pools.size();
    if (index == pools.size()) {
      pools.push_back(std::move(pool));
      continue;
    }
    Pool& earlier = pools[index];
    earlier.options.merge(pool.options);
    earlier.groups.insert(earlier.groups.end(), pool.groups.begin(), pool.groups.end());
  }
  return pools;
}

DocumentPtr define_helpers(const std::vector<Helper>& helpers, const Target& target) {
  std::vector<CounterDraft> drafts;
  std::set<std::string_view> seen;
  for (const Helper& helper : helpers) {
    if (!seen.insert(helper.counter.name).second) continue;
    drafts.push_back({helper.counter.name,
                      "A part of the metric " + helper.metric,
                      {{{only_architecture(target)}, helper.counter.helper_formula, {}}}});
  }
  return drafts.empty()
             ? nullptr
             : read_document("<helpers>", write_definitions(drafts, DefinitionFormat::Sdk));
}

void add_jobs(Plan& plan, const Pool& pool, const Wanted& wanted, const Target& target) {
  std::vector<RequestedName> names;
  names.reserve(wanted.counters.size());
  for (const std::string& counter : wanted.counters) names.push_back(parse_requested_name(counter));
  ArchitectureContext context(target, only_architecture(target), pool.definitions);
  Passes passes = plan_passes(context, names, wanted.wishes);
  if (passes.passes.empty() && without_unset(pool.options).empty()) return;
  if (pool.multiplexed || passes.passes.empty()) {
    plan.jobs.push_back({std::move(passes.passes), pool.multiplexed, pool.options, wanted.asked});
    ++plan.lower_bound;
    return;
  }
  for (Pass& pass : passes.passes) plan.jobs.push_back({{std::move(pass)}, false, pool.options});
  plan.jobs.back().asked = wanted.asked;
  plan.lower_bound += passes.lower_bound;
}

}  // namespace

std::vector<std::string> expand_patterns(const std::vector<std::string>& names,
                                         const Target& target) {
  ArchitectureContext context(target, only_architecture(target));
  std::vector<std::string> expanded;
  for (const std::string& list : names) {
    for (const auto word : split(list, " \t\r\n,;")) {
      const RequestedName name = parse_requested_name(word);
      const std::size_t before = expanded.size();
      if (is_set_name(name.counter)) {
        for (std::string& member : require_members(name.counter, context.scope)) {
          expanded.push_back(member.append(name.qualifier));
        }
      } else if (has_wildcard(name.counter)) {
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
  const std::vector<Pool> pools = pools_of(list);
  std::vector<Wanted> wanted;
  for (const Pool& pool : pools) {
    ArchitectureContext context(target, only_architecture(target), pool.definitions);
    const Wanted& own = wanted.emplace_back(find_wanted(pool.groups, context));
    plan.omissions.insert(plan.omissions.end(), own.omissions.begin(), own.omissions.end());
    plan.helpers.insert(plan.helpers.end(), own.helpers.begin(), own.helpers.end());
  }
  Target with_helpers = target;
  plan.helper_definitions = define_helpers(plan.helpers, target);
  if (plan.helper_definitions) with_helpers.extras.push_back(plan.helper_definitions);
  for (std::size_t i = 0; i < pools.size(); ++i) add_jobs(plan, pools[i], wanted[i], with_helpers);
  plan.definitions = with_helpers.extras;
  for (const DocumentPtr& own : job_definitions(list)) plan.definitions.push_back(own);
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
