#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "catalog/target.hpp"
#include "diagnostics/diagnostic.hpp"

namespace countercheck {

using Targets = std::vector<std::shared_ptr<const Target>>;

/// Runs `judge` on each of the targets from `make_targets`, and gives one finding for each mistake,
/// with the highest severity. One that does not hold everywhere says where it does:
///
///     error: 'LdsUtil' does not exist on gfx942 (with ROCm 7.0)
///     error: DIMENSION_XCC runs from 0 to 5 on MI300A
///       = DIMENSION_XCC runs from 0 to 3 on MI308X
Diagnostics judge_on_each(const Targets& targets,
                          const std::function<Diagnostics(const Target&)>& judge);

}  // namespace countercheck
