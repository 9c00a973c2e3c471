#pragma once

#include <regex.h>

#include <string>
#include <vector>

#include "model/expression/expression.hpp"
#include "results/read/timeline.hpp"

namespace countercheck {

/// Keeps the dispatches whose kernel matches a POSIX extended regular expression.
class KernelFilter {
 public:
  /// Throws Error if the pattern is none.
  explicit KernelFilter(const std::string& pattern);
  ~KernelFilter() { ::regfree(&regex_); }
  KernelFilter(const KernelFilter&) = delete;
  KernelFilter& operator=(const KernelFilter&) = delete;

  void apply(Timeline& timeline, const KernelNames& kernels);

 private:
  regex_t regex_{};
  std::vector<bool> matches_;  // By kernel.
};

}  // namespace countercheck
