#pragma once

#include <string>

#include "model/evaluate/values_file.hpp"
#include "results/evaluate_values.hpp"

namespace countercheck {

/// One value, or a table of them by coordinates.
std::string render_text(const Array& array);

std::string render_json(const ValuesOutcome& outcome);

}  // namespace countercheck
