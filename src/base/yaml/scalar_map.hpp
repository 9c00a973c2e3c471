#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/diagnostics/span.hpp"
#include "base/yaml/yaml.hpp"

namespace countercheck {

/// The offset just past the quote that closes the one at `open`.
std::optional<std::uint32_t> quoted_end(std::string_view text, std::size_t open);

/// Where a scalar whose start, style and value are known ends; nothing if its quote stays open.
std::optional<std::uint32_t> scalar_end(std::string_view text, const YamlNode& scalar);

/// Finds the bytes of a scalar's value in the source, through quotes, escapes and folded lines.
class ScalarMap {
 public:
  ScalarMap(std::string_view text, const YamlNode& scalar);
  Span to_source(Span in_value) const;

 private:
  Span whole_;
  std::uint32_t start_;
  std::vector<Span> bytes_;  // Empty where the value stands verbatim at `start_`.
};

}  // namespace countercheck
