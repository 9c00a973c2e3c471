// The first tables of `eval`. `names` has the short names of the run's kernels, and then of those
// that are only in the baseline.
#pragma once

#include <string>
#include <vector>

#include "results/show/kernel_tables.hpp"

namespace countercheck {

/// Each kernel's time and shares of peak, with its verdict beneath.
std::string verdict_table(const RunSummary& run, const View& view,
                          const std::vector<std::string>& names);

/// Empty without a baseline.
std::string comparison_table(const RunSummary& run, const View& view,
                             const std::vector<std::string>& names);

/// The text in lines of at most `width` cells, each after the indent.
std::string wrapped(std::string_view text, std::string_view indent, std::size_t width);

}  // namespace countercheck
