#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/settings.hpp"
#include "driver/report.hpp"
#include "evaluate/values_file.hpp"
#include "results/columns.hpp"
#include "results/join.hpp"
#include "results/timeline.hpp"

namespace countercheck {

/// A counter or formula that the user asks for, and the name to show it under.
struct ColumnRequest {
  std::string name;
  std::string formula;
  std::string set{};  ///< That it is a member of, if it is not named itself.
};

/// From lists of counters, and formulas that may start with "NAME=". Throws Error if a name has
/// two.
std::vector<ColumnRequest> column_requests(const std::vector<std::string>& counters,
                                           const std::vector<std::string>& formulas);

struct ResultsRequest {
  std::vector<std::string> paths;
  std::string run;  ///< A part of the paths that count in a folder.
  std::string kernel_pattern;
  std::vector<ColumnRequest> columns;  ///< Empty for every derived counter that the results give.
  Progress progress;
};

struct ResultsOutcome {
  Report report;
  Results results;
  Columns columns;
};

/// Computes counters from the profiler's results. The report has the reason for each that they do
/// not give exactly. Throws Error if they cannot be read.
ResultsOutcome evaluate_results(const ResultsRequest& request, Settings settings);

struct ValuesOutcome {
  Report report;
  std::optional<Array> result;
};

/// Computes a counter or a formula from a user's own values.
ValuesOutcome evaluate_on_values(const std::string& formula, const ValuesFile& file,
                                 Settings settings);

}  // namespace countercheck
