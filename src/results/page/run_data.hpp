// One run for the script of the page. data.d.ts describes the keys.
#pragma once

#include "base/json.hpp"
#include "results/page/kernel_data.hpp"
#include "results/show/view.hpp"

namespace countercheck {

/// Chooses the run's kernels and columns. The slowest kernel is always among them.
RunOnPage choose_for_page(const RunSummary& run, const View& view);

/// All but its kernels' values and heat maps, and its series.
Json run_data(const RunOnPage& shown, Sentences& sentences);

}  // namespace countercheck
