#pragma once

#include <string>
#include <vector>

#include "results/read/readers.hpp"

namespace countercheck {

/// Which results to read.
struct ResultsChoice {
  std::vector<std::string> paths;  ///< Files and folders.
  std::string run{};               ///< A part of the paths that count in a folder.
  std::string kernel_pattern{};    ///< Empty for all kernels.
  bool is_one_run = false;         ///< Whatever the times and paths of the files suggest.
  std::size_t skipped_calls = 0;   ///< The first of each kernel, in each process and on each GPU.
};

/// Reads the files, sorts them into runs, and joins the passes of each. Throws Error or
/// CannotCompute.
Results load_results(const ResultsChoice& choice, const Log& log, const Progress& progress);

}  // namespace countercheck
