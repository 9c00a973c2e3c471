#pragma once

#include <string>

#include "model/evaluate/values_file.hpp"

namespace countercheck {

/// One value, or a table of them by coordinates.
std::string render_text(const Array& array);

}  // namespace countercheck
