#include "jobs/shell/shell_state.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "jobs/shell/follow.hpp"

namespace countercheck {

void ShellState::set(std::string_view name, Value value) {
  value.decisions.clear();
  value.varies = repeats > 0;
  now.variables.insert_or_assign(std::string(name), variable_of({std::move(value)}));
}

void ShellState::find_ways(const ShellText& text, const std::function<void(Expander&)>& expand,
                           const Decisions& chosen, std::vector<Decisions>& ways) {
  const Decisions made = now.decisions;
  now.decisions = with_decisions(made, chosen);
  Expander expander(text, now);
  expand(expander);
  now.decisions = made;
  spend(1 + made.size());
  if (expander.choices().empty()) return ways.push_back(chosen);
  for (const Decisions& choice : expander.choices()) {
    if (ways.size() <= most_ways) find_ways(text, expand, with_decisions(chosen, choice), ways);
  }
}

void ShellState::fork(const std::vector<Decisions>& ways,
                      const std::function<void(std::size_t way)>& act) {
  const Variables before = now.variables;
  const Decisions made = now.decisions;
  std::vector<Outcome> outcomes;
  Flow nearest = Flow::Exit;
  ++forks;
  for (std::size_t way = 0; way < ways.size(); ++way) {
    spend(before.size());
    now.variables = before;
    now.decisions = with_decisions(made, ways[way]);
    flow = Flow::On;
    act(way);
    nearest = std::min(nearest, flow);
    has_left_early |= flow != Flow::On && flow != Flow::Exit;
    if (flow == Flow::On) outcomes.push_back({ways[way], std::move(now.variables)});
  }
  --forks;
  now.decisions = made;
  flow = nearest;
  // The values that led to an 'exit' are gone with it.
  if (outcomes.size() < ways.size()) {
    std::for_each(outcomes.begin(), outcomes.end(), drop_impossible_values);
  }
  if (!outcomes.empty()) now.variables = join_outcomes(outcomes);
}

void ShellState::for_each_way(const ShellText& text, const std::function<void(Expander&)>& expand,
                              const std::function<void()>& act) {
  std::vector<Decisions> ways;
  find_ways(text, expand, {}, ways);
  if (ways.size() > most_ways || (ways.size() == 1 && ways.front().empty())) return act();
  fork(ways, [&](std::size_t) { act(); });
}

void ShellState::forget_values_of(const std::set<std::string>& names) {
  for (const std::string& written : names) {
    const std::string_view name = parse_decimal(written) > 0U ? arguments_variable : written;
    // What the script has not set stays open to a default.
    if (!find_variable(now.variables, name)->front().is_from_caller) set(name, {});
  }
}

// As after 'has_counter $NAME || continue'.
void ShellState::doubt_values_of(const std::set<std::string>& names) {
  for (const std::string& name : names) {
    const auto found = now.variables.find(name);
    if (found == now.variables.end()) continue;
    std::vector<Value> values = *found->second;
    for (Value& value : values) {
      for (Argument& item : value.items) item.is_from_branch = true;
    }
    found->second = variable_of(std::move(values));
  }
}

void ShellState::apart(const std::function<void()>& act) {
  spend(now.variables.size());
  Variables before = now.variables;
  const bool had_left_early = has_left_early;
  act();
  now.variables = std::move(before);
  has_left_early = had_left_early;
  flow = Flow::On;
}

// An arm that the values do not lead to is still checked, as people switch such values by hand.
void ShellState::branch(const Arms& arms, const std::function<void(std::uint32_t arm)>& run_arm) {
  const auto run_without_values = [&](std::uint32_t arm) {
    forget_values_of(arms.tested);
    run_arm(arm);
  };
  ++branches;
  if (arms.taken && arms.status.is_sure) {
    const bool was_unreached = std::exchange(now.is_in_unreached_arm, true);
    for (std::uint32_t arm = 0; arm < arms.count; ++arm) {
      if (arm != arms.taken) apart([&] { run_without_values(arm); });
    }
    now.is_in_unreached_arm = was_unreached;
    run_arm(*arms.taken);
  } else {
    const auto condition = static_cast<std::uint32_t>(now.conditions.size());
    now.conditions.push_back(arms.tested);
    std::vector<Decisions> ways;
    for (std::uint32_t arm = 0; arm < arms.count; ++arm) ways.push_back({{condition, arm}});
    fork(ways, [&](std::size_t way) {
      const auto arm = static_cast<std::uint32_t>(way);
      const bool rules_values_out = arms.taken ? arm != arms.taken : arms.status.is_opaque;
      return rules_values_out ? run_without_values(arm) : run_arm(arm);
    });

    if (has_left_early && !arms.taken) doubt_values_of(arms.tested);
  }
  --branches;
}

Flow ShellState::repeat(const std::function<void()>& act) {
  spend(now.variables.size());
  const Variables before = now.variables;
  const bool had_left_early = std::exchange(has_left_early, false);
  ++repeats;
  act();
  --repeats;
  if (has_left_early) forget_changes(now.variables, before);
  has_left_early = had_left_early;
  return std::exchange(flow, Flow::On);
}

}  // namespace countercheck
