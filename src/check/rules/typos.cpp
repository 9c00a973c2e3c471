#include "check/rules/typos.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/text.hpp"
#include "model/catalog/table.hpp"

namespace countercheck {
namespace {

std::vector<std::string_view> with_built_in_names(std::vector<std::string_view> names) {
  const std::unordered_set<std::string_view> known(names.begin(), names.end());
  for (const TableRow& row : built_in_rows()) {
    if ((names.empty() || names.back() != row.name) && known.count(row.name) == 0) {
      names.push_back(row.name);
    }
  }
  return names;
}

// "f16" for "fp16", "64" for "64b", and "ea0" for "eao".
std::string usual_spelling(std::string_view part) {
  if (part == "eao") return "ea0";
  if (starts_with(part, "fp") && parse_decimal(part.substr(2))) {
    return "f" + std::string(part.substr(2));
  }
  const bool is_size = ends_with(part, "b") && parse_decimal(part.substr(0, part.size() - 1));
  return std::string(part.substr(0, part.size() - (is_size ? 1 : 0)));
}

// In lower case and in the singular: {"sq", "wave"} for SQ_WAVES, {"vmem", "latency"} for
// VmemLatency.
std::vector<std::string> parts_of(std::string_view name) {
  std::string spaced;
  spaced.reserve(2 * name.size());
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool starts_word =
        i + 1 < name.size() && is_upper_case(name[i]) && is_lower_case(name[i + 1]);
    if (starts_word) spaced += '_';
    spaced += name[i];
  }
  const std::string lower = lower_case(spaced);
  const auto written = split(lower, "_");
  std::vector<std::string> parts;
  parts.reserve(written.size());
  for (const auto part : written) parts.push_back(usual_spelling(singular(part)));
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

// Equal for names that differ only in how their parts are spelt, ordered or repeated after the
// first.
std::string spelling_of(std::vector<std::string> parts) {
  if (parts.empty()) return {};
  const std::string first = parts.front();
  std::sort(parts.begin(), parts.end());
  parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
  return first + ":" + join(parts, " ");
}

// A slip gives a part that means nothing, and is close to the right one. One that means something
// else is no slip (WRREQ for RDREQ), nor is one with another number or type (96B, I32) or a short
// one with another letter (MAD for ADD).
bool is_garbled(const std::string& part, const std::string& right) {
  if (is_known_part(part) || std::any_of(part.begin(), part.end(), is_digit)) return false;
  if (std::is_permutation(part.begin(), part.end(), right.begin(), right.end())) return true;
  constexpr std::size_t shortest_changed = 4;
  if (part.size() == right.size() && part.size() < shortest_changed) return false;
  // Padded, since the suggester allows a word one edit for every four characters.
  return !nearest(part + "__", {right + "__"}).empty();
}

std::string letters_of(std::string_view name) {
  std::string letters = lower_case(name);
  letters.erase(std::remove(letters.begin(), letters.end(), '_'), letters.end());
  return letters;
}

// `own` are the parts of `written`.
bool is_slip(std::string_view written, const std::vector<std::string>& own,
             std::string_view meant) {
  if (letters_of(written) == letters_of(meant)) return true;
  const std::vector<std::string> right = parts_of(meant);
  const auto is_near = [](const std::string& a, const std::string& b) {
    return a == b || is_garbled(a, b);
  };
  if (own.size() == right.size()) return std::equal(own.begin(), own.end(), right.begin(), is_near);
  // Another character stands for a '_', or a capital is in the wrong place.
  return written.size() == meant.size() && !std::all_of(own.begin(), own.end(), is_known_part);
}

}  // namespace

TypoFinder::TypoFinder(std::vector<std::string_view> names)
    : names_(with_built_in_names(std::move(names))) {}

std::string_view TypoFinder::meant_by(std::string_view name, std::string_view excluded) {
  if (by_spelling_.empty()) {
    for (const auto known : names_) by_spelling_.emplace(spelling_of(parts_of(known)), known);
  }
  // Of LdsBankConflict and LDSBankConflict, the one that starts as written.
  const auto shared_start = [&](std::string_view other) {
    return std::mismatch(name.begin(), name.end(), other.begin(), other.end()).first - name.begin();
  };
  std::string_view best;
  const std::vector<std::string> parts = parts_of(name);
  const auto [first, last] = by_spelling_.equal_range(spelling_of(parts));
  for (auto alike = first; alike != last; ++alike) {
    if (alike->second != excluded &&
        (best.empty() || shared_start(alike->second) > shared_start(best))) {
      best = alike->second;
    }
  }
  if (!best.empty()) return best;
  best = suggester_.nearest(name, excluded);
  return !best.empty() && is_slip(name, parts, best) ? best : "";
}

}  // namespace countercheck
