#pragma once

#include <vector>

#include "results/compute/summary.hpp"

namespace countercheck {

/// The places of a run's columns, the most telling first: the user's own, the overview's metrics,
/// recorded ratios, other metrics, the rest. Those that are 0 throughout come after the others.
std::vector<std::size_t> columns_by_interest(const RunSummary& run);

/// Whether it only repeats the values of a column that has the better name.
bool is_repetition(const RunSummary& run, std::size_t column);

}  // namespace countercheck
