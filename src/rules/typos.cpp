#include "rules/typos.hpp"

#include <algorithm>
#include <functional>
#include <unordered_set>

#include "catalog/table.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

std::vector<std::string_view> with_built_in_names(std::vector<std::string_view> names) {
  const std::unordered_set<std::string_view> known(names.begin(), names.end());
  for (const TableRow& row : built_in_rows()) {
    if ((names.empty() || names.back() != row.name) && known.count(row.name) == 0)
      names.push_back(row.name);
  }
  return names;
}

// In lower case and in the singular: {"sq", "wave"} for SQ_WAVES, {"vmem", "latency"} for
// VmemLatency.
std::vector<std::string> parts_of(std::string_view name) {
  std::string spaced;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool starts_word =
        i + 1 < name.size() && is_upper_case(name[i]) && is_lower_case(name[i + 1]);
    spaced.append(starts_word ? "_" : "").push_back(name[i]);
  }
  std::vector<std::string> parts;
  const std::string lower = lower_case(spaced);
  for (auto part : split(lower, "_")) {
    if (ends_with(part, "sses")) part.remove_suffix(2);
    if (part.size() > 3 && ends_with(part, "s") && !ends_with(part, "ss")) part.remove_suffix(1);
    parts.emplace_back(part);
  }
  return parts;
}

bool is_known_part(const std::string& part) {
  static const std::unordered_set<std::string> known = [] {
    std::unordered_set<std::string> parts;
    for (const auto name : with_built_in_names({})) {
      for (std::string& one : parts_of(name)) parts.insert(std::move(one));
    }
    return parts;
  }();
  return known.count(part) > 0;
}

std::string digits_of(std::string text) {
  text.erase(std::remove_if(text.begin(), text.end(), std::not_fn(is_digit)), text.end());
  return text;
}

// A slip gives a part that means nothing. One that means something else, or has another number, is
// no slip: WRREQ for RDREQ, 96B for 64B. Neither is a part that is missing.
bool is_slip(std::string_view written, std::string_view meant) {
  if (join(split(lower_case(written), "_"), "") == join(split(lower_case(meant), "_"), ""))
    return true;
  const std::vector<std::string> own = parts_of(written);
  const std::vector<std::string> others = parts_of(meant);
  bool has_garbled_part = false;
  for (const std::string& part : own) {
    if (std::find(others.begin(), others.end(), part) != others.end()) continue;
    if (is_known_part(part)) return false;
    has_garbled_part = true;
  }
  const std::string digits = digits_of(std::string(written));
  const std::string right_digits = digits_of(std::string(meant));
  const bool has_lost_zero = "0" + digits == right_digits;  // EAO for EA0.
  if (digits != right_digits && !has_lost_zero && !right_digits.empty()) return false;
  return has_garbled_part || own.size() == others.size();
}

}  // namespace

TypoFinder::TypoFinder(std::vector<std::string_view> names)
    : suggester_(with_built_in_names(std::move(names))) {}

std::string_view TypoFinder::meant_by(std::string_view name, std::string_view excluded) {
  const std::string_view nearest = suggester_.nearest(name, excluded);
  return !nearest.empty() && is_slip(name, nearest) ? nearest : "";
}

}  // namespace countercheck
