#pragma once

#include <string>
#include <vector>

#include "results/timeline.hpp"
#include "support/log.hpp"

namespace countercheck {

struct Results {
  KernelNames kernels;
  std::vector<Timeline> timelines;  ///< One for each rank and GPU, with the series of all passes.
  std::size_t passes = 0;
};

/// Reads files and folders, keeps the kernels that match `pattern` unless it is empty, and joins
/// the passes per rank and GPU, by kernel and dispatch order. Throws Error or Refusal.
Results load_results(const std::vector<std::string>& paths, const std::string& run,
                     const std::string& pattern, const Log& log, const Progress& progress);

}  // namespace countercheck
