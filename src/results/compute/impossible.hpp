// Finds values that are beyond what the dispatch or the GPU can do.
#pragma once

#include "results/compute/columns.hpp"
#include "results/compute/doubts.hpp"

namespace countercheck {

void find_too_many_waves(const Series& waves, const Timeline& timeline, const KernelNames& kernels,
                         Doubts& findings);

void find_too_fast_clock(const Series& cycles, const Timeline& timeline, const KernelNames& kernels,
                         Doubts& findings);

/// For a standard metric.
void find_rate_over_peak(const Column& column, const Timeline& timeline, const KernelNames& kernels,
                         Doubts& findings);

}  // namespace countercheck
