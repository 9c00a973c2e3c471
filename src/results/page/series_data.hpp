#pragma once

#include "base/json.hpp"
#include "results/read/timeline.hpp"

namespace countercheck {

/// For an activity that is not empty: the charts of what was sampled over time, and RCCL's calls.
/// data.d.ts describes the keys.
Json activity_data(const Activity& activity);

}  // namespace countercheck
