#pragma once

#include <optional>

#include "results/compute/summary.hpp"

namespace countercheck {

/// `release` is that of the profiler, if it is known.
Footprint footprint_of(const Calls& calls, std::string_view architecture,
                       std::optional<Version> release);

/// Whether the cap is under the threshold.
bool has_low_cap(const Footprint& footprint);

}  // namespace countercheck
