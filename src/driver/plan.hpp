#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/target.hpp"
#include "config/settings.hpp"
#include "driver/report.hpp"
#include "input/input.hpp"
#include "lists/counter_list.hpp"
#include "planning/plan.hpp"

namespace countercheck {

/// Names and patterns, or else a list.
struct CounterRequest {
  std::vector<std::string> names;
  std::optional<NamedText> list;
};

/// Throws Error unless exactly one of the two is given, and the target has one architecture.
CounterList requested_list(CounterRequest request, const Target& target);

struct PlanOutcome {
  Report report;
  std::optional<Plan> plan;  ///< Nothing if the report has errors.
};

/// Checks a list and the definitions that it needs, and plans it. The purpose is Run if the
/// settings say so, and else Plan. Throws Error if the list asks for nothing.
PlanOutcome plan_list(const CounterList& list, Settings settings);

}  // namespace countercheck
