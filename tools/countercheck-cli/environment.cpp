#include "environment.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

#include "support/error.hpp"

namespace countercheck::cli {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_on(const char* name) { return !environment(name).empty() && environment(name) != "0"; }

Log log_of(const Options& options) {
  Log log;
  const std::string_view name =
      options.log_level.empty() ? environment("COUNTERCHECK_LOG_LEVEL") : options.log_level;
  if (const auto level = find_log_level(name)) {
    log.threshold = *level;
  } else if (!name.empty()) {
    throw Error(
        fmt::format("unknown log level {}{}: the levels are trace, debug, info, warn, "
                    "error, critical and off",
                    quote(name), options.log_level.empty() ? " in COUNTERCHECK_LOG_LEVEL" : ""));
  }
  log.sink = [](LogLevel level, const std::string& message) {
    std::fputs(fmt::format("countercheck: {}: {}\n", name_of(level), message).c_str(), stderr);
  };
  return log;
}

SettingsFinder settings_finder_of(const Options& options) {
  TargetOptions stated = options.target;
  if (!options.no_detect && !is_on("COUNTERCHECK_NO_DETECT")) {
    SearchPaths& search = stated.search.emplace();
    search.metrics_path = environment("ROCPROFILER_METRICS_PATH");
    search.program_path = environment("PATH");
    search.rocm_path = environment("ROCM_PATH");
  }
  return {stated, options.configuration, log_of(options)};
}

Settings settings_of(const Options& options) {
  Settings settings = settings_finder_of(options).for_working_folder();
  require_known_architectures(*settings.target);
  return settings;
}

}  // namespace countercheck::cli
