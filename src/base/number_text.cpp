#include "base/number_text.hpp"

#include <cmath>

#include "base/format.hpp"

namespace countercheck {

std::string figure_text(double value) {
  if (value < 0) return "-" + figure_text(-value);
  if (value < 99.5 || !(value < 1e18)) return fmt::format("{:.{}g}", value, value < 9.95 ? 2 : 3);
  std::string digits = fmt::format("{:.0f}", value);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string short_number(double value) {
  if (value == 0) return "0";
  const double size = std::abs(value);
  if (size >= 1000 && size < 9'999'999.5) return fmt::format("{:.0f}", value);
  if (size < 1000 || size >= 1e18) return fmt::format("{:.4g}", value);
  const char* prefix = "MGTP";
  for (value /= 1e6; std::abs(value) >= 999.95 && prefix[1] != 0; value /= 1000) ++prefix;
  return fmt::format("{:.4g}{}", value, *prefix);
}

std::string short_duration(std::uint64_t nanoseconds) {
  auto value = static_cast<double>(nanoseconds);
  for (const char* unit : {"ns", "us", "ms"}) {
    if (value < 999.95) return fmt::format("{:.4g} {}", value, unit);
    value /= 1000;
  }
  return short_number(value) + " s";
}

std::string bytes_in_words(double bytes) {
  for (const char* unit : {"bytes", "kB", "MB"}) {
    if (std::abs(bytes) < 1000) return fmt::format("{} {}", figure_text(bytes), unit);
    bytes /= 1000;
  }
  return figure_text(bytes) + " GB";
}

}  // namespace countercheck
