#pragma once

#include <functional>
#include <memory>

#include "check/findings.hpp"
#include "model/catalog/target.hpp"

namespace countercheck {

/// What the findings of one file were judged on.
struct MergeContext {
  Targets targets{std::make_shared<const Target>()};  ///< Of all uses of the file.
  Targets own_targets = targets;                      ///< Those that a fix must suit.
  /// A list is meant for every architecture of a target, and a definition for those that it names.
  bool is_list = false;
  /// A branch of a script may be meant for only some targets. An error there that does not hold on
  /// all is a warning.
  std::function<bool(Span)> is_in_branch{};
};

/// Gives one diagnostic for each mistake, sorted by place, whatever the order of the findings. It
/// has their highest severity and all their architectures. The most severe finding words it, those
/// that differ become notes, and each statement says where it holds unless that is everywhere:
///
///     error: 'LdsUtil' does not exist on gfx942 (with ROCm 7.0)
///     error: DIMENSION_XCC runs from 0 to 5 on MI300A (likewise on MI308X)
///       = DIMENSION_XCC runs from 0 to 3 on MI308X
Diagnostics merge(Findings findings, const MergeContext& context = {});

}  // namespace countercheck
