#pragma once

#include <string>

#include "explore/diff.hpp"

namespace countercheck {

/// What was added, removed, renamed, redefined and reshaped, for each architecture.
std::string render_text(const DiffOutcome& outcome);

std::string render_json(const DiffOutcome& outcome);

}  // namespace countercheck
