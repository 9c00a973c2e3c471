#pragma once

#include <string>
#include <vector>

#include "check/config/settings.hpp"
#include "check/report.hpp"
#include "model/catalog/release.hpp"
#include "model/input/input.hpp"

namespace countercheck {

struct ConvertOutcome {
  Report report;
  std::string text;  ///< Empty if nothing was converted.
  std::size_t counters = 0;
  std::size_t metrics = 0;
  std::size_t errors_in_result = 0;
  std::vector<std::string> inputs;  ///< The file, and those that it includes.
};

/// Writes definitions of any format in that of `release`, and checks the result.
ConvertOutcome convert_file(NamedText text, const Release& release, Settings settings);

std::string render_json(const ConvertOutcome& outcome);

}  // namespace countercheck
