#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "model/catalog/data_fields.hpp"

namespace countercheck {

/// The major and minor version of a ROCm release as one number that sorts.
using Version = std::uint32_t;

inline constexpr Version versions_per_major = 1000;
inline constexpr Version latest_version = UINT32_MAX;

/// Some releases in a row, with both ends. By default, none.
struct ReleaseRange {
  Version first = 1;
  Version last = 0;
};

constexpr bool covers(ReleaseRange range, Version version) {
  return range.first <= version && version <= range.last;
}

/// "7.12" or "latest", in a file of data/.
constexpr Version version_field(std::string_view text) {
  if (text == "latest") return latest_version;
  const auto point = text.find('.');
  if (point == std::string_view::npos) {
    throw std::invalid_argument("a field in data/ is not a release");
  }
  return number_field(text.substr(0, point)) * versions_per_major +
         number_field(text.substr(point + 1));
}

/// "7.0-7.11", "7.14" alone, "7.12-" for that and all later ones, or "-" for none.
constexpr ReleaseRange range_field(std::string_view text) {
  if (text == "-") return {};
  const auto dash = text.find('-');
  const Version first = version_field(text.substr(0, dash));
  if (dash == std::string_view::npos) return {first, first};
  return {first, dash + 1 == text.size() ? latest_version : version_field(text.substr(dash + 1))};
}

}  // namespace countercheck
