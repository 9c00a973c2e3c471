#include "catalog/release.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "catalog/data_fields.hpp"
#include "support/error.hpp"

namespace countercheck {
namespace {

using Text = std::string_view;

constexpr ReleaseRules row(Text since, Text table, Text format, Text extra_file, Text duplicates,
                           Text select, Text max_instance_index, Text blocks, Text engines,
                           Text groups, Text commented, Text validates, Text accumulate_block) {
  return {since,
          table,
          choice_field<DefinitionFormat>(format, "list name-keyed"),
          choice_field<bool>(extra_file, "no yes"),
          choice_field<DuplicatesStop>(duplicates, "? always on-conflict"),
          choice_field<SelectSupport>(select, "none lists one-index"),
          number_field(max_instance_index),
          blocks,
          choice_field<bool>(engines, "per-gpu per-xcc"),
          choice_field<bool>(groups, "no yes"),
          choice_field<bool>(commented, "skipped runs"),
          choice_field<bool>(validates, "no yes"),
          accumulate_block};
}

constexpr ReleaseRules releases[] = {
#include "releases.inc"
};
constexpr const ReleaseRules* newest = std::end(releases) - 1;

// "7", "7.2.1", "7.2.x", a build such as "6.4.0-47", or a preview such as "7.9.0rc20251008".
bool is_well_formed_version(std::string_view version) {
  constexpr std::size_t most_parts = 4;
  const auto is_number = [](std::string_view text) { return parse_decimal(text).has_value(); };
  const std::size_t suffix = std::min(version.find_first_not_of("0123456789."), version.size());
  std::string_view numbers = version.substr(0, suffix);
  std::string_view rest = version.substr(suffix);
  if (ends_with(numbers, ".") && (is_one_of(rest, {"x", "*"}) || starts_with(rest, "dev"))) {
    numbers.remove_suffix(1);
    if (rest.size() == 1) rest = {};
  }
  const auto parts = split(numbers, ".");
  if (parts.size() > most_parts || join(parts, ".") != numbers) return false;
  if (rest.empty()) return true;
  const std::size_t digits = std::min(rest.find_first_of("0123456789"), rest.size());
  return is_one_of(rest.substr(0, digits), {"-", "a", "b", "rc", "-rc", "dev"}) &&
         is_number(rest.substr(digits, 1));
}

}  // namespace

std::vector<const ReleaseRules*> all_release_rules() {
  std::vector<const ReleaseRules*> all;
  for (const ReleaseRules& rules : releases) all.push_back(&rules);
  return all;
}

std::optional<std::uint32_t> version_number(std::string_view version) {
  constexpr std::uint64_t base = 1000;
  const auto parts = split(version.substr(0, version.find('-')), ".");
  if (parts.empty()) return std::nullopt;
  const auto major = parse_decimal(parts[0]);
  const auto minor = parts.size() > 1 ? parse_decimal(parts[1]) : 0;
  if (!major || !minor || *major >= base || *minor >= base) return std::nullopt;
  return static_cast<std::uint32_t>(*major * base + *minor);
}

std::optional<Release> find_release(std::string_view version) {
  if (version == "latest") return latest_release();
  const auto number = version_number(version);
  if (!number) return std::nullopt;
  Release release{std::string(version), nullptr, {}};
  for (const ReleaseRules& rules : releases) {
    if (version_number(rules.since) <= number) {
      release.rules = &rules;
    } else if (release.rules != nullptr && release.next_table.empty() &&
               rules.table != release.rules->table &&
               version_number(release.rules->table) != number) {
      release.next_table = rules.table;
    }
  }
  if (release.rules == nullptr) return std::nullopt;
  return release;
}

Release require_release(std::string_view version) {
  const auto release = find_release(version);
  if (release && (version == "latest" || is_well_formed_version(version))) return *release;
  throw Error(fmt::format("unknown ROCm release {}: give a version from {} on, or 'latest'",
                          quote(version), releases[0].since));
}

Release latest_release() { return {"latest", newest, {}}; }

Release newest_release_reading(DefinitionFormat format) {
  if (newest->format == format) return latest_release();
  for (auto rules = std::rbegin(releases); rules != std::rend(releases); ++rules) {
    if (rules->format == format) return {std::string(rules->since), &*rules, {}};
  }
  return latest_release();
}

std::string describe_release(std::string_view name) {
  return name == "latest" ? "the latest ROCm" : "ROCm " + truncated(name);
}

}  // namespace countercheck
