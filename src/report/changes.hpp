#pragma once

#include <string>

#include "driver/diff.hpp"

namespace countercheck {

/// What was added, removed, renamed, redefined and reshaped, for each architecture.
std::string render_text(const DiffOutcome& outcome);

}  // namespace countercheck
