// Figures in words for people, which the text and the page of `eval` share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/number_text.hpp"
#include "base/text_table.hpp"
#include "results/compute/summary.hpp"

namespace countercheck {

/// "%" for "percent".
std::string short_unit(std::string_view unit);

enum class ChangeKind : std::uint8_t {
  None,      ///< There is nothing to compare. The text is empty.
  New,       ///< "new"
  Same,      ///< "same"
  OldValue,  ///< "was 0", where no percentage can be given.
  Relative,  ///< "+12%", "14x", or between two percentages, "+12 pt".
};

/// How a figure differs from the baseline's.
struct FigureChange {
  ChangeKind kind = ChangeKind::None;
  std::string text{};
};

/// With its mark. "-" if there is none.
std::string time_text(const KernelFigures& figures);

/// "GB/s per GPU", "bytes a call"
std::string unit_text(const RunSummary& run, std::size_t column);

/// "1.2 ms to 1.4 ms". Empty for one call.
std::string range_text(const CallTimes& times);

/// "73%". "-" if it is not known.
std::string share_text(double percent, bool is_only_part = false);

/// One kernel's value in one column, with its marks. "-" if it has none.
std::string value_text(const RunSummary& run, const KernelFigures& figures, std::size_t column);

/// Its change from the baseline. None unless both have a value.
FigureChange value_change(const RunSummary& run, const KernelSummary& kernel, std::size_t column);

/// The change of its median call. None without a baseline.
FigureChange time_change(const KernelSummary& kernel, const RunSummary& run);

/// A sentence for each mark that `value_text` gives to these kernels in these columns.
std::vector<std::string> explain_marks(const std::vector<KernelSummary>& kernels, std::size_t count,
                                       const std::vector<std::size_t>& columns);

/// "MI300X, 3 kernels, 120 dispatches, 12.35 ms, 2 passes"
std::string describe(const RunSummary& run);

/// "The baseline is before. The total time went from 5 ms to 4 ms. Per call, 1 kernel is
/// faster."
std::string describe_baseline(const RunSummary& run);

/// Its GPU or "host", and its process.
std::string owner_of(const SampledSeries& series);

/// A heading, and then a row for each sampled series and each function of RCCL.
TableRows sampled_rows(const Activity& activity);
TableRows rccl_rows(const Activity& activity);

/// Empty, unless there are calls of RCCL whose sizes are not known.
std::string_view remark_on_sizes(const Activity& activity);

}  // namespace countercheck
