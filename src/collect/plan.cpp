#include "collect/plan.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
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
                      {{target.architectures, helper.counter.helper_formula, {}}}});
  }
  return drafts.empty()
             ? nullptr
             : read_document("<helpers>", write_definitions(drafts, DefinitionFormat::Sdk));
}

void add_jobs(Plan& plan, const Pool& pool, const Wanted& wanted, const Targets& targets) {
  std::vector<RequestedName> names;
  names.reserve(wanted.counters.size());
  for (const std::string& counter : wanted.counters) names.push_back(parse_requested_name(counter));
  Contexts contexts = contexts_for(targets, pool.definitions);
  Passes passes = plan_passes(contexts, names, wanted.wishes);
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

// Of a set or a pattern; none for a plain name.
std::vector<std::string> members_of(std::string_view word, Scope& scope) {
  if (is_set_name(word)) return require_members(word, scope);
  std::vector<std::string> members;
  if (!has_wildcard(word)) return members;
  for (const auto counter : scope.counter_names()) {
    if (matches_pattern(counter, word)) members.emplace_back(counter);
  }
  return members;
}

std::vector<std::string> members_on_all(std::string_view word, Contexts& contexts) {
  std::vector<std::string> members = members_of(word, contexts.front().scope);
  bool has_any = !members.empty();
  for (std::size_t i = 1; i < contexts.size(); ++i) {
    const std::vector<std::string> own = members_of(word, contexts[i].scope);
    has_any |= !own.empty();
    const auto is_missing = [&](const std::string& name) {
      return std::count(own.begin(), own.end(), name) == 0;
    };
    members.erase(std::remove_if(members.begin(), members.end(), is_missing), members.end());
  }
  if (members.empty() && has_any) {
    throw Error(
        fmt::format("the targets have nothing of {} in common: make a plan for each", quote(word)));
  }
  return members;
}

}  // namespace

std::vector<std::string> expand_patterns(const std::vector<std::string>& names,
                                         const Targets& targets) {
  Contexts contexts = contexts_for(targets);
  std::vector<std::string> expanded;
  for (const std::string& list : names) {
    for (const auto word : split(list, " \t\r\n,;")) {
      const RequestedName name = parse_requested_name(word);
      const std::vector<std::string> members = members_on_all(name.counter, contexts);
      for (const std::string& member : members) {
        expanded.push_back(member + std::string(name.qualifier));
      }
      if (members.empty()) expanded.emplace_back(word);
    }
  }
  return expanded;
}

Plan plan_jobs(const CounterList& list, const Targets& targets) {
  Plan plan;
  const std::vector<Pool> pools = pools_of(list);
  std::vector<Wanted> wanted;
  for (const Pool& pool : pools) {
    Contexts contexts = contexts_for(targets, pool.definitions);
    const Wanted& own = wanted.emplace_back(find_wanted(pool.groups, contexts));
    plan.omissions.insert(plan.omissions.end(), own.omissions.begin(), own.omissions.end());
    plan.helpers.insert(plan.helpers.end(), own.helpers.begin(), own.helpers.end());
  }
  plan.definitions = targets.front()->extras;
  plan.helper_definitions = define_helpers(plan.helpers, *targets.front());
  if (plan.helper_definitions) plan.definitions.push_back(plan.helper_definitions);
  const Targets with_helpers = with_extras(targets, plan.definitions);
  for (std::size_t i = 0; i < pools.size(); ++i) add_jobs(plan, pools[i], wanted[i], with_helpers);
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
