#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catalog/target.hpp"
#include "definitions/document.hpp"
#include "diagnostics/span.hpp"
#include "lists/counter_list.hpp"
#include "lists/writer.hpp"
#include "planning/planner.hpp"

namespace countercheck {

/// One run of the application.
struct PlannedJob {
  std::vector<Pass> groups;  ///< One; several if they are multiplexed; none if it only traces.
  bool multiplexed = false;
  JobOptions options;
};

/// A request that is not in the plan.
struct Omission {
  Span span;
  std::string name;
  std::string reason;  ///< Empty if there is no such counter.
};

struct Plan {
  std::vector<PlannedJob> jobs;
  std::size_t lower_bound = 0;
  std::vector<Omission> omissions;
  /// Own the names of the blocks in the jobs' slots.
  std::vector<DocumentPtr> definitions;
};

/// The names, with each pattern replaced by the counters that it matches. One that matches none
/// stays.
std::vector<std::string> expand_patterns(const std::vector<std::string>& names,
                                         const Target& target);

/// Plans for the target's only architecture. Jobs with the same options are planned together.
Plan plan_jobs(const CounterList& list, const Target& target);

/// An input for `rocprofv3 -i`, in the format that `path` ends in. Throws Error if it cannot be.
std::string write_plan(const std::vector<PlannedJob>& jobs, std::string_view path);

}  // namespace countercheck
