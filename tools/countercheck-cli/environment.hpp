#pragma once

#include <string>
#include <string_view>

#include "base/log.hpp"
#include "model/catalog/installation.hpp"

// All that the program takes from environment variables.

namespace countercheck::cli {

/// Empty if it is not set.
std::string_view environment(const char* name);

/// Whether a variable is set to anything but "" or "0".
bool is_on(const char* name);

/// Logs to standard error at this level, or if it is empty, at that of COUNTERCHECK_LOG_LEVEL.
/// Throws Error on an unknown one.
Log log_at(const std::string& level_name);

/// Where an installed ROCm may be.
SearchPaths search_paths();

}  // namespace countercheck::cli
