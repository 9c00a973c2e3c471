#pragma once

#include <optional>
#include <string>

#include "check/config/settings.hpp"
#include "check/report.hpp"
#include "model/evaluate/values_file.hpp"

namespace countercheck {

struct ValuesOutcome {
  Report report;
  std::optional<Array> result;
};

/// Computes a counter or a formula from a user's own values.
ValuesOutcome evaluate_on_values(const std::string& formula, const ValuesFile& file,
                                 Settings settings);

}  // namespace countercheck
