#pragma once

#include <string>
#include <vector>

#include "results/compute/find_columns.hpp"
#include "results/compute/summary.hpp"
#include "results/group/load.hpp"

namespace countercheck {

struct ResultsRequest {
  ResultsChoice results;
  std::vector<ColumnRequest> columns{};  ///< Empty for all that the results give.
  std::vector<std::string> baseline{};   ///< The paths of a run to compare with.
  std::string sort_key{};                ///< For `sort_kernels`. Empty for their time.
  Progress progress{};
  std::vector<std::string> renames{};        ///< Each "OLD=NEW", for kernels of the baseline.
  std::optional<double> allowed_slowdown{};  ///< In percent. More is an error.
};

struct ResultsOutcome {
  Report report;
  Results results;
  Columns columns;
  std::vector<RunSummary> runs;
  ResultsChoice choice;
  std::vector<std::string> warnings;  ///< Those that went to the log.
  bool is_spoilt = false;             ///< Errors have left no column.
};

/// Computes counters from the profiler's results. The report has the reason for each that they do
/// not give exactly. Throws Error if they cannot be read.
ResultsOutcome evaluate_results(const ResultsRequest& request, Settings settings);

/// False where errors have left no column.
bool has_something_to_show(const ResultsOutcome& outcome);

/// With `--counter A B`, B arrives as a path. Moves such words to the counters, unless they exist.
void take_counters_from_paths(std::vector<std::string>& paths, std::vector<std::string>& counters);

}  // namespace countercheck
