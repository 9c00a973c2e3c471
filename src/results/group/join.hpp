#pragma once

#include "results/group/launches.hpp"

namespace countercheck {

/// Moves the series of a later pass into the timelines of the first, matching their processes,
/// their GPUs, and each kernel's dispatches in order. Throws CannotCompute if they did not do the
/// same work, and then changes neither.
void join_passes(const Launch& first, const Launch& later, const KernelNames& kernels);

/// Likewise, but gives the first pass the times of a trace. Returns how many of the trace's
/// dispatches are of kernels without counters.
std::size_t take_times(const Launch& first, const Launch& trace, const KernelNames& kernels);

/// For a trace that the same process wrote, and which so has the same times, if the process has
/// any. Returns the same.
std::size_t take_own_trace(RecordedProcess& process, const RecordedProcess& trace);

}  // namespace countercheck
