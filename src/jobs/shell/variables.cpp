#include "jobs/shell/variables.hpp"

#include <algorithm>
#include <iterator>

namespace countercheck {

namespace {

const Decision* find_decision(const Decisions& made, std::uint32_t condition) {
  const auto found = std::find_if(made.begin(), made.end(),
                                  [&](Decision one) { return one.condition == condition; });
  return found == made.end() ? nullptr : &*found;
}

Variable join_variable(const std::vector<Outcome>& outcomes, const std::string& name) {
  Variable first = find_variable(outcomes.front().variables, name);
  const auto is_same = [&](const Outcome& one) {
    return find_variable(one.variables, name) == first;
  };
  if (std::all_of(outcomes.begin(), outcomes.end(), is_same)) return first;
  std::vector<Value> values;
  for (const Outcome& outcome : outcomes) {
    for (const Value& value : *find_variable(outcome.variables, name)) {
      if (likelihood_of(value.decisions, outcome.decisions) == Likelihood::Impossible) continue;
      values.emplace_back(value).decisions = with_decisions(value.decisions, outcome.decisions);
    }
  }
  return variable_of(std::move(values));
}

}  // namespace

Variable variable_of(std::vector<Value> values) {
  const auto tells_something = [](const Value& value) {
    return value.is_known || value.is_from_caller;
  };
  if (values.size() > most_values || std::none_of(values.begin(), values.end(), tells_something)) {
    values = {Value{}};
  }
  return std::make_shared<const std::vector<Value>>(std::move(values));
}

Variable find_variable(const Variables& variables, std::string_view name) {
  static const Variable from_caller = variable_of({value_from_caller()});
  const auto found = variables.find(name);
  return found == variables.end() ? from_caller : found->second;
}

Variables join_outcomes(const std::vector<Outcome>& outcomes) {
  if (outcomes.size() == 1) return outcomes.front().variables;
  Variables all;
  for (const Outcome& outcome : outcomes) {
    for (const auto& [name, variable] : outcome.variables) {
      if (all.count(name) == 0) all.emplace(name, join_variable(outcomes, name));
    }
  }
  return all;
}

void forget_changes(Variables& variables, const Variables& before) {
  for (auto& [name, variable] : variables) {
    if (variable != find_variable(before, name)) variable = unknown_variable();
  }
}

Likelihood likelihood_of(const Decisions& needs, const Decisions& made) {
  Likelihood likelihood = Likelihood::Sure;
  for (const Decision needed : needs) {
    const Decision* found = find_decision(made, needed.condition);
    if (found == nullptr) likelihood = Likelihood::Possible;
    if (found != nullptr && found->arm != needed.arm) return Likelihood::Impossible;
  }
  return likelihood;
}

Decisions with_decisions(Decisions made, const Decisions& more) {
  for (const Decision one : more) {
    if (find_decision(made, one.condition) == nullptr) made.push_back(one);
  }
  return made;
}

void drop_impossible_values(Outcome& outcome) {
  const auto is_possible = [&](const Value& value) {
    return likelihood_of(value.decisions, outcome.decisions) != Likelihood::Impossible;
  };
  for (auto& [name, variable] : outcome.variables) {
    if (std::all_of(variable->begin(), variable->end(), is_possible)) continue;
    std::vector<Value> values;
    std::copy_if(variable->begin(), variable->end(), std::back_inserter(values), is_possible);
    variable = variable_of(std::move(values));
  }
}

}  // namespace countercheck
