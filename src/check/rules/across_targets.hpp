#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "model/catalog/target.hpp"

namespace countercheck {

using Targets = std::vector<std::shared_ptr<const Target>>;

/// Runs `judge` on each of the targets from `make_targets`, and gives one finding for each mistake,
/// with the highest severity. One that does not hold everywhere says where it does:
///
///     error: 'LdsUtil' does not exist on gfx942 (with ROCm 7.0)
///     error: DIMENSION_XCC runs from 0 to 5 on MI300A (likewise on MI308X)
///       = DIMENSION_XCC runs from 0 to 3 on MI308X
///
/// A branch of a script may be meant for only some targets, so there such an error is a warning.
Diagnostics judge_on_each(const Targets& named,
                          const std::function<Diagnostics(const Target&)>& judge,
                          const std::function<bool(Span)>& is_in_branch = {});

}  // namespace countercheck
