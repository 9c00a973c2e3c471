#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "catalog/target.hpp"
#include "config/settings.hpp"
#include "definitions/document.hpp"
#include "lists/counter_list.hpp"
#include "planning/planner.hpp"
#include "report/report.hpp"

namespace countercheck {

/// One run of the application.
struct PlannedJob {
  std::vector<Pass> groups;  ///< One; several if they take turns; none if it only traces.
  bool multiplexed = false;
  std::vector<std::pair<std::string, std::string>> options;  ///< Its other keys, with JSON values.
};

struct Plan {
  std::vector<PlannedJob> jobs;
  std::size_t lower_bound = 0;
  /// Own the names of the blocks in the jobs' slots.
  std::vector<DocumentPtr> definitions;
};

/// The names, with each pattern replaced by the counters that it matches. One that matches none
/// stays.
std::vector<std::string> expand_patterns(const std::vector<std::string>& names,
                                         const Target& target);

/// Checks a list, leaving out the faults that a plan mends, and plans it if the report has no
/// errors. Jobs with the same options are planned together.
std::optional<Plan> plan_list(CounterList list, const Settings& settings, Report& report);

/// An input for `rocprofv3 -i`, in the format that `path` ends in. Throws Error if it cannot be.
std::string write_plan(const std::vector<PlannedJob>& jobs, std::string_view path);

}  // namespace countercheck
