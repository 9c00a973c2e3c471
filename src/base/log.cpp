#include "base/log.hpp"

#include <array>

#include "base/text.hpp"

namespace countercheck {
namespace {

constexpr std::array<std::string_view, 7> level_names = {"trace", "debug",    "info", "warning",
                                                         "error", "critical", "off"};

}  // namespace

std::optional<LogLevel> find_log_level(std::string_view name) {
  const std::string lower = lower_case(name);
  if (lower == "warn") return LogLevel::Warn;
  if (lower == "err") return LogLevel::Error;
  for (std::size_t i = 0; i < level_names.size(); ++i) {
    if (level_names[i] == lower) return static_cast<LogLevel>(i);
  }
  return std::nullopt;
}

std::string_view name_of(LogLevel level) { return level_names[static_cast<std::size_t>(level)]; }

}  // namespace countercheck
