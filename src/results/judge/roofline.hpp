// Where a kernel stands under the peaks of bandwidth and of operations.
#pragma once

#include <optional>
#include <string>

#include "model/catalog/peaks.hpp"
#include "results/compute/summary.hpp"

namespace countercheck {

struct RooflinePoint {
  double intensity;  ///< Operations for each byte of memory traffic.
  double gigaflops;
  /// The kind of operation that takes the most time at its peak. Null if the kinds are not known.
  const PeakRate* kind;
  std::string text;  ///< Which roof applies, and how near the kernel comes, if that is known.
};

/// Nothing unless the kernel has operations, bytes and a time. `kind` points into the peaks.
std::optional<RooflinePoint> roofline_point(const KernelFigures& figures, const Peaks& peaks);

/// "vector FP64"
std::string name_of_roof(const PeakRate& rate);

}  // namespace countercheck
