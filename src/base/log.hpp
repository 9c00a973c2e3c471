#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace countercheck {

enum class LogLevel : std::uint8_t { Trace, Debug, Info, Warn, Error, Critical, Off };

/// Where the library says what it is doing. Without a sink it says nothing.
struct Log {
  LogLevel threshold = LogLevel::Warn;
  std::function<void(LogLevel, const std::string&)> sink;

  void operator()(LogLevel level, const std::string& message) const {
    if (sink && level >= threshold) sink(level, message);
  }
};

/// In any letter case; "warning" and "err" too, as rocprofiler-systems takes them.
std::optional<LogLevel> find_log_level(std::string_view name);
std::string_view name_of(LogLevel level);

}  // namespace countercheck
