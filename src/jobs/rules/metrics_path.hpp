#pragma once

#include "base/diagnostics/diagnostic.hpp"
#include "model/catalog/target.hpp"

namespace countercheck {

/// Whether the target's release can start with its ROCPROFILER_METRICS_PATH. Spans are into the
/// variable's value.
Diagnostics check_metrics_path(const Target& target);

}  // namespace countercheck
