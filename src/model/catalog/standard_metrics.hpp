#pragma once

#include <string_view>
#include <vector>

#include "model/definitions/document.hpp"

namespace countercheck {

inline constexpr std::string_view duration_name = "duration_ns";

/// What a metric may use of the dispatch itself.
inline constexpr std::string_view dispatch_values[] = {duration_name, "grid_size",
                                                       "workgroup_size"};

bool is_dispatch_value(std::string_view name);

/// Those of data/metrics.yaml, which is read on first use.
const std::vector<Counter>& standard_metrics();

/// Null if there is none.
const Counter* find_standard_metric(std::string_view name);
const Definition* definition_on(const Counter& metric, std::string_view architecture);

/// A row of data/metric_sets.tsv.
struct MetricSet {
  std::string_view name;  ///< With its '@'.
  std::string_view metrics;
};

std::vector<MetricSet> metric_sets();

}  // namespace countercheck
