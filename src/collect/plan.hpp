#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/span.hpp"
#include "collect/planner.hpp"
#include "collect/wanted.hpp"
#include "jobs/lists/counter_list.hpp"
#include "jobs/lists/writer.hpp"
#include "model/catalog/target.hpp"
#include "model/definitions/document.hpp"

namespace countercheck {

/// One run of the application.
struct PlannedJob {
  std::vector<Pass> groups;  ///< One; several if they are multiplexed; none if it only traces.
  bool multiplexed = false;
  JobOptions options;
  /// In the last of the jobs with the same options: the counters and metrics that were asked of
  /// them.
  std::vector<std::string> asked{};
};

struct Plan {
  std::vector<PlannedJob> jobs;
  std::size_t lower_bound = 0;
  std::vector<Omission> omissions;
  std::vector<Helper> helpers;
  DocumentPtr helper_definitions;  ///< Null if there is no helper.
  /// All that the jobs may need: those of -E, their own, and the helpers'.
  std::vector<DocumentPtr> definitions;
};

/// The names, with each pattern replaced by the counters that it matches, and each set by its
/// members, as far as all targets have them. A pattern that matches none stays. Throws Error for a
/// set that is unknown or empty.
std::vector<std::string> expand_patterns(const std::vector<std::string>& names,
                                         const Targets& targets);

/// The plan fits each architecture of each target. Jobs with the same options are planned together.
Plan plan_jobs(const CounterList& list, const Targets& targets);

/// An input for `rocprofv3 -i`, in the format that `path` ends in. Throws Error if it cannot be.
std::string write_plan(const std::vector<PlannedJob>& jobs, std::string_view path);

}  // namespace countercheck
