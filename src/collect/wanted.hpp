#pragma once

#include <string>
#include <vector>

#include "collect/grouping.hpp"
#include "collect/planner.hpp"
#include "jobs/lists/counter_list.hpp"
#include "model/analysis/metric_inputs.hpp"

namespace countercheck {

/// A request that is not in the plan.
struct Omission {
  Span span;
  std::string name;
  std::string reason;  ///< Empty if there is no such counter.
  std::string help = "leave it out";
};

/// A counter that we define for a metric.
struct Helper {
  MetricInput counter;
  std::string metric;
  Span span;  ///< Where that is asked for.
};

/// The counters behind some groups of requests, and which of them belong together.
struct Wanted {
  std::vector<std::string> counters;  ///< Each once, with its qualifier.
  Wishes wishes;
  std::vector<std::string> asked;  ///< The counters and metrics that the user has named.
  std::vector<Helper> helpers;
  std::vector<Omission> omissions;
};

Wanted find_wanted(const std::vector<const Group*>& groups, Contexts& contexts);

}  // namespace countercheck
