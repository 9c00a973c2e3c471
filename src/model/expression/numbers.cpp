#include "model/expression/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <numeric>

#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {
namespace {

constexpr std::uint64_t largest_literal = std::numeric_limits<std::int32_t>::max();
constexpr std::uint64_t largest = std::numeric_limits<std::uint64_t>::max();

// Saturates, as the C library's conversion does.
std::uint64_t leading_integer(std::string_view text) {
  const auto digits = text.substr(0, text.find_first_not_of("0123456789"));
  return digits.empty() ? 0 : parse_decimal(digits).value_or(largest);
}

std::string in_small_literals(std::uint64_t value) {
  if (value <= largest_literal) return std::to_string(value);
  for (const std::uint64_t factor :
       {1'000'000'000U, 1'000'000U, 1U << 30U, 1U << 20U, 1000U, 1024U}) {
    if (value % factor == 0) return fmt::format("{}*{}", in_small_literals(value / factor), factor);
  }
  constexpr std::uint64_t billion = 1'000'000'000;
  return fmt::format("({}*{}+{})", in_small_literals(value / billion), billion, value % billion);
}

}  // namespace

double plain_value(std::string_view literal) {
  double value = 0;
  const auto result = std::from_chars(literal.data(), literal.data() + literal.size(), value);
  if (result.ec != std::errc::result_out_of_range) return value;
  return contains(literal, "-") ? std::numeric_limits<double>::denorm_min()
                                : std::numeric_limits<double>::infinity();
}

std::int32_t profiler_value(std::string_view literal) {
  constexpr std::uint64_t largest_long = std::numeric_limits<std::int64_t>::max();
  return static_cast<std::int32_t>(std::min(leading_integer(literal), largest_long));
}

std::optional<Fraction> exact_fraction(std::string_view literal) {
  const auto mark = literal.find_first_of("eE");
  std::string digits(literal.substr(0, mark));
  std::int64_t exponent = 0;
  if (mark != std::string_view::npos) {
    const auto size = parse_decimal(literal.substr(literal.find_first_not_of("eE+-", mark)));
    if (!size || *size > 100) return std::nullopt;
    exponent = static_cast<std::int64_t>(*size) * (contains(literal, "-") ? -1 : 1);
  }
  if (const auto point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<std::int64_t>(digits.size() - point);
  }
  std::optional<std::uint64_t> numerator = parse_decimal(digits);
  if (!numerator) return std::nullopt;
  std::uint64_t denominator = 1;
  std::uint64_t& scaled = exponent > 0 ? *numerator : denominator;
  for (std::int64_t i = 0; i < std::abs(exponent); ++i) {
    if (scaled > largest / 10) return std::nullopt;
    scaled *= 10;
  }
  const std::uint64_t common = std::gcd(*numerator, denominator);
  return Fraction{in_small_literals(*numerator / common), in_small_literals(denominator / common)};
}

std::optional<std::vector<std::uint64_t>> selected_indices(std::string_view list) {
  if (contains(list, ":")) return std::nullopt;
  std::vector<std::uint64_t> indices;
  for (const auto item : split(list, ",")) indices.push_back(leading_integer(item));
  std::sort(indices.begin(), indices.end());
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  return indices;
}

}  // namespace countercheck
