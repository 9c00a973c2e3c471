#pragma once

#include "base/json.hpp"
#include "results/compute/summary.hpp"

namespace countercheck {

/// One for each counter whose instances the kernel has. data.d.ts describes the keys.
Json heat_maps_data(const KernelSummary& kernel);

}  // namespace countercheck
