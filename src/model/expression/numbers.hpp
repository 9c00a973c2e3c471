#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace countercheck {

/// What a literal means in plain arithmetic.
double plain_value(std::string_view literal);

/// What the profiler makes of it: its leading digits, wrapped to 32 bits.
std::int32_t profiler_value(std::string_view literal);

/// A literal's exact value in literals that the profiler reads right. Either part may be a product
/// or a bracketed sum, if it is too large for one.
struct Fraction {
  std::string numerator;
  std::string denominator;
};
std::optional<Fraction> exact_fraction(std::string_view literal);

/// The distinct indices of a select's list, in order; nothing if it holds a range.
std::optional<std::vector<std::uint64_t>> selected_indices(std::string_view list);

}  // namespace countercheck
