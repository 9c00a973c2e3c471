#include "jobs/lists/python_values.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "base/format.hpp"

namespace countercheck {
namespace {

constexpr int max_merge_depth = 16;

void gather(const YamlNode& map, int depth, std::vector<YamlEntry>& entries,
            std::map<std::string_view, std::size_t>& places) {
  const std::vector<YamlEntry> own = entries_of(map);
  for (const YamlEntry& entry : own) {
    if (entry.key->value != "<<" || depth >= max_merge_depth) continue;
    const auto maps =
        entry.value->kind == YamlKind::Sequence ? entry.value->children : std::vector{entry.value};
    for (auto merged = maps.rbegin(); merged != maps.rend(); ++merged) {
      gather(**merged, depth + 1, entries, places);
    }
  }
  for (const YamlEntry& entry : own) {
    if (entry.key->value == "<<") continue;
    const auto [place, is_new] = places.emplace(entry.key->value, entries.size());
    if (is_new) entries.emplace_back();
    entries[place->second] = entry;
  }
}

std::optional<std::uint64_t> python_integer(std::string_view text) {
  const int base = starts_with(text, "0x")   ? 16
                   : starts_with(text, "0b") ? 2
                   : starts_with(text, "0")  ? 8
                                             : 10;
  if (base == 16 || base == 2) text.remove_prefix(2);
  std::uint64_t value = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (result.ec != std::errc() || result.ptr != text.data() + text.size()) return std::nullopt;
  return value;
}

// With digits on both sides of the point, as JSON needs. An exponent must have its sign.
std::optional<std::string> python_float(std::string_view text) {
  const auto point = text.find('.');
  const auto end = std::min(text.find_first_of("eE", point), text.size());
  const auto whole = point == 0 ? 0 : parse_decimal(text.substr(0, point));
  const auto fraction = text.substr(point + 1, end - point - 1);
  const auto exponent = text.substr(end);
  if (!whole || !std::all_of(fraction.begin(), fraction.end(), is_digit)) return std::nullopt;
  const bool is_exponent = exponent.size() > 2 && (exponent[1] == '+' || exponent[1] == '-') &&
                           parse_decimal(exponent.substr(2));
  if (!exponent.empty() && !is_exponent) return std::nullopt;
  return fmt::format("{}.{}{}", *whole, fraction.empty() ? "0" : fraction, exponent);
}

}  // namespace

std::vector<YamlEntry> python_entries(const YamlNode& map) {
  std::vector<YamlEntry> entries;
  std::map<std::string_view, std::size_t> places;
  gather(map, 0, entries, places);
  return entries;
}

std::optional<std::string> python_literal(const YamlNode& scalar) {
  std::string_view text = scalar.value;
  if (scalar.style != YamlStyle::Plain || text.empty()) return std::nullopt;
  if (const auto truth = yaml_boolean(text)) return *truth ? "true" : "false";
  const char* sign = text[0] == '-' ? "-" : "";
  const bool has_sign = text[0] == '-' || text[0] == '+';
  if (has_sign) text.remove_prefix(1);
  const bool starts_with_point =
      !has_sign && text.size() > 1 && text[0] == '.' && is_digit(text[1]);
  if (text.empty() || !(is_digit(text[0]) || starts_with_point)) return std::nullopt;
  std::string digits(text);
  digits.erase(std::remove(digits.begin(), digits.end(), '_'), digits.end());
  if (contains(digits, ".")) {
    const auto number = python_float(digits);
    return number ? std::optional(sign + *number) : std::nullopt;
  }
  const auto number = python_integer(digits);
  return number ? std::optional(sign + std::to_string(*number)) : std::nullopt;
}

bool is_true_in_python(const YamlNode& value) {
  if (value.kind != YamlKind::Scalar) return !value.children.empty();
  return !is_one_of(python_literal(value).value_or("true"), {"false", "0", "0.0"}) &&
         !value.value.empty();
}

}  // namespace countercheck
