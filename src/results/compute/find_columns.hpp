#pragma once

#include <string>
#include <vector>

#include "check/config/settings.hpp"
#include "check/report.hpp"
#include "results/compute/columns.hpp"
#include "results/compute/doubts.hpp"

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

struct FoundColumns {
  Columns shown;
  Columns evidence;                  ///< For the verdicts.
  std::vector<SharedDoubts> doubts;  ///< For each timeline.
};

/// The requested columns of each timeline, or with no request, all that it gives. The report gains
/// the reason for each that it does not give, and what is wrong with the values.
FoundColumns find_columns(Results& results, const std::vector<ColumnRequest>& requests,
                          const Settings& settings, Report& report);

}  // namespace countercheck
