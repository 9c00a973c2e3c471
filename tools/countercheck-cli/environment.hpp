#pragma once

#include <string_view>

#include "config/settings.hpp"
#include "options.hpp"
#include "support/log.hpp"

// All that the program takes from environment variables.

namespace countercheck::cli {

/// Empty if it is not set.
std::string_view environment(const char* name);

/// Whether a variable is set to anything but "" or "0".
bool is_on(const char* name);

/// Logs to standard error at the level of --log-level or COUNTERCHECK_LOG_LEVEL.
Log log_of(const Options& options);

/// Looks for an installed ROCm unless that is turned off.
SettingsFinder settings_finder_of(const Options& options);

/// For a command that checks no files. Throws Error on an unknown architecture.
Settings settings_of(const Options& options);

}  // namespace countercheck::cli
