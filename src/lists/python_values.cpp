#include "lists/python_values.hpp"

#include <fmt/core.h>

#include <charconv>
#include <map>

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
  if (text[0] == '-' || text[0] == '+') text.remove_prefix(1);
  const auto point = text.find('.');
  if (point != std::string_view::npos) {
    if (!parse_decimal(text.substr(0, point)) || !parse_decimal(text.substr(point + 1))) {
      return std::nullopt;
    }
    return fmt::format("{}{}{}", sign, *parse_decimal(text.substr(0, point)), text.substr(point));
  }
  const int base = starts_with(text, "0x")   ? 16
                   : starts_with(text, "0b") ? 2
                   : starts_with(text, "0")  ? 8
                                             : 10;
  if (base == 16 || base == 2) text.remove_prefix(2);
  std::uint64_t value = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (result.ec != std::errc() || result.ptr != text.data() + text.size()) return std::nullopt;
  return sign + std::to_string(value);
}

}  // namespace countercheck
