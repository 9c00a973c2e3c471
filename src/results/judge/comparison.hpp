#pragma once

#include <string>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "results/compute/summary.hpp"

namespace countercheck {

/// Gives each kernel the figures of the baseline's kernel of that name, and compares their calls.
/// Each of the `renames` is "OLD=NEW", with a part of each name. Returns those that paired two
/// kernels.
std::vector<std::string> compare_with(RunSummary& run, const RunSummary& baseline,
                                      const std::vector<std::string>& renames);

/// An error for each kernel whose calls are slower by more than `percent`, and a finding if much of
/// the time is in kernels that could not be compared.
Diagnostics find_slower_kernels(const std::vector<RunSummary>& runs, double percent);

}  // namespace countercheck
