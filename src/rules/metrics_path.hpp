#pragma once

#include "catalog/target.hpp"
#include "diagnostics/diagnostic.hpp"

namespace countercheck {

/// Whether the target's release can start with its ROCPROFILER_METRICS_PATH. Spans are into the
/// variable's value.
Diagnostics check_metrics_path(const Target& target);

}  // namespace countercheck
