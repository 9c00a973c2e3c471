#include "environment.hpp"

#include <cstdio>
#include <cstdlib>

#include "base/error.hpp"
#include "base/format.hpp"

namespace countercheck::cli {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_on(const char* name) { return !environment(name).empty() && environment(name) != "0"; }

Log log_at(const std::string& level_name) {
  Log log;
  const std::string_view name =
      level_name.empty() ? environment("COUNTERCHECK_LOG_LEVEL") : std::string_view(level_name);
  if (const auto level = find_log_level(name)) {
    log.threshold = *level;
  } else if (!name.empty()) {
    throw Error(
        fmt::format("unknown log level {}{}: the levels are trace, debug, info, warn, "
                    "error, critical and off",
                    quote(name), level_name.empty() ? " in COUNTERCHECK_LOG_LEVEL" : ""));
  }
  log.sink = [](LogLevel level, const std::string& message) {
    std::fputs(fmt::format("countercheck: {}: {}\n", name_of(level), message).c_str(), stderr);
  };
  return log;
}

SearchPaths search_paths() { return read_search_paths(std::getenv); }

}  // namespace countercheck::cli
