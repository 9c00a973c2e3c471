#pragma once

#include "base/sink.hpp"
#include "results/evaluate.hpp"
#include "results/show/view.hpp"

namespace countercheck {

/// Each run's kernels in tables that fit the terminal, and then what else it did.
void write_kernel_tables(const ResultsOutcome& outcome, const View& view, const Sink& sink);

}  // namespace countercheck
