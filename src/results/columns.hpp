#pragma once

#include <string>
#include <vector>

#include "config/settings.hpp"
#include "evaluate/sums.hpp"
#include "report/report.hpp"
#include "results/join.hpp"

namespace countercheck::cli {

/// A counter to show for one timeline.
struct Column {
  std::string name;
  Recipe recipe;
};

/// A counter or formula that the user asked for.
struct ColumnRequest {
  std::string name;
  std::string formula;
};

/// For each timeline, the wanted counters that its data gives exactly; with none wanted, every
/// derived one that it does. The report gets the reason for each refusal.
std::vector<std::vector<Column>> find_columns(const Results& results,
                                              const std::vector<ColumnRequest>& wanted,
                                              const Settings& settings, Report& report);

/// `no_value` if the dispatch lacks an input.
double value_of(const Column& column, const Timeline& timeline, std::size_t dispatch,
                std::vector<double>& scratch);

}  // namespace countercheck::cli
