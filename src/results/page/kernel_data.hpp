// One kernel for the script of the page. data.d.ts describes the keys.
#pragma once

#include <optional>
#include <vector>

#include "base/json.hpp"
#include "model/catalog/peaks.hpp"
#include "results/compute/summary.hpp"
#include "results/page/sentences.hpp"

namespace countercheck {

/// What the kernels of one run on the page have in common.
struct RunOnPage {
  const RunSummary& run;
  std::uint64_t duration_ns;
  std::optional<Peaks> peaks;
  std::vector<std::size_t> columns;  ///< Those that are shown, in their order.
  std::vector<std::size_t> kernels;  ///< Likewise.
};

/// All but its values and its heat maps.
Json kernel_data(const KernelSummary& kernel, const RunOnPage& shown, Sentences& sentences);

/// Of the first `most` columns. Null if there is none.
Json values_data(const KernelSummary& kernel, const RunOnPage& shown, std::size_t most);

}  // namespace countercheck
