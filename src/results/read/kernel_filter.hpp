#pragma once

#include <string>
#include <vector>

#include "jobs/lists/kernel_pattern.hpp"
#include "results/read/timeline.hpp"

namespace countercheck {

/// Keeps the dispatches whose kernel matches a pattern.
class KernelFilter {
 public:
  /// Throws Error if the pattern is none.
  explicit KernelFilter(const std::string& pattern) : pattern_(compile_kernel_pattern(pattern)) {}

  void apply(Timeline& timeline, const KernelNames& kernels);

 private:
  KernelPattern pattern_;
  std::vector<bool> matches_;  // By kernel.
};

}  // namespace countercheck
