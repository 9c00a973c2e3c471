#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace countercheck {

/// In the order of a hardware counter's records, the slowest to vary first.
enum class Dimension : std::uint8_t { Xcc, Aid, Agent, Instance, ShaderEngine, ShaderArray, Wgp };

inline constexpr std::string_view dimension_prefix = "DIMENSION_";
inline constexpr std::string_view dimension_names[] = {
    "DIMENSION_XCC",           "DIMENSION_AID",          "DIMENSION_AGENT", "DIMENSION_INSTANCE",
    "DIMENSION_SHADER_ENGINE", "DIMENSION_SHADER_ARRAY", "DIMENSION_WGP"};
inline constexpr std::size_t dimension_count = std::size(dimension_names);

/// "DIMENSION_XCC"
constexpr std::string_view name_of(Dimension dimension) {
  return dimension_names[static_cast<std::size_t>(dimension)];
}

/// "XCC"
constexpr std::string_view short_name_of(Dimension dimension) {
  return name_of(dimension).substr(dimension_prefix.size());
}

std::optional<Dimension> find_dimension(std::string_view name);

/// The dimension that a wrong name such as XCC or DIMENSION_SE probably means.
std::optional<Dimension> suggest_dimension(std::string_view name);

}  // namespace countercheck
