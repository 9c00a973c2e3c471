#pragma once

#include <vector>

#include "results/compute/summary.hpp"
#include "results/show/view.hpp"

namespace countercheck {

/// False for the hundreds of counters that a tool such as rocprofiler-compute records.
bool has_chosen_counters(const RunSummary& run);

/// The places of a run's columns, the most telling first: the user's own, the overview's metrics,
/// recorded ratios, other metrics, the rest. Those that are 0 throughout come after the others.
std::vector<std::size_t> columns_by_interest(const RunSummary& run);

/// On both sides, if there is a baseline.
bool is_zero_throughout(const RunSummary& run, std::size_t column);

/// Why a column is not shown unless it is asked for, as "0 in every kernel". Empty if it is shown.
std::string_view why_left_out(const RunSummary& run, std::size_t column);

/// Whether a standard metric is in a set such as "@memory".
bool is_in_set(std::string_view metric, std::string_view set);

/// The columns that a person is shown, in their order.
std::vector<std::size_t> columns_for(const RunSummary& run, const View& view);

}  // namespace countercheck
