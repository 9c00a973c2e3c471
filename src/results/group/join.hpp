#pragma once

#include "results/group/launches.hpp"

namespace countercheck {

/// Moves the series of a later pass into the timelines of the first, matching their processes,
/// their GPUs, and each kernel's dispatches in order. Throws CannotCompute if they did not do the
/// same work, and then changes neither.
void join_passes(const Launch& first, const Launch& later, const KernelNames& kernels);

}  // namespace countercheck
