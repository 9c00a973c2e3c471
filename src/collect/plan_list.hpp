#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/config/settings.hpp"
#include "check/report.hpp"
#include "collect/plan.hpp"
#include "jobs/lists/counter_list.hpp"
#include "model/catalog/target.hpp"
#include "model/input/input.hpp"

namespace countercheck {

/// Names and patterns, or else a list.
struct CounterRequest {
  std::vector<std::string> names;
  std::optional<NamedText> list;
};

/// Throws Error unless exactly one of the two is given, and the targets name architectures.
CounterList requested_list(CounterRequest request, const Targets& targets);

struct PlanOutcome {
  Report report;
  std::optional<Plan> plan;  ///< Nothing if the report has errors.
};

/// Checks a list and the definitions that it needs, and plans it. The purpose is Run if the
/// settings say so, and else Plan. Throws Error if the list asks for nothing.
PlanOutcome plan_list(const CounterList& list, Settings settings);

/// What a stock rocprofv3 needs to run a plan.
struct PlanFiles {
  std::string list;
  /// Only for a plan with helper counters. It has the user's counters that are needed, too.
  std::string definitions;
  std::string definitions_path;
  bool list_names_definitions = false;  ///< Else they must be given with -E.
};

/// For a list at `path`, whose ending decides its format. Throws Error.
PlanFiles files_of_plan(const Plan& plan, const Targets& targets, const std::string& path);

}  // namespace countercheck
