#include "model/catalog/release.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "model/catalog/data_fields.hpp"

namespace countercheck {
namespace {

using Text = std::string_view;

constexpr KnownRelease releases_row(Text name, Text table) {
  return {name, version_field(name), version_field(table)};
}

constexpr KnownRelease releases[] = {
#include "releases.inc"
};
constexpr const KnownRelease* newest = std::end(releases) - 1;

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

// A later release is taken for the newest known, so a number like 72 would pass unnoticed.
bool is_plausible(std::string_view version) {
  constexpr Version most_majors_ahead = 10;
  const auto number = version_number(version);
  return number && is_well_formed_version(version) &&
         *number / versions_per_major <= newest->version / versions_per_major + most_majors_ahead;
}

// "7.2" for "72", and "6.4.1" for "641". Empty if it is no known release without its dots.
std::string with_dots(std::string_view digits) {
  std::string meant;
  for (const KnownRelease& known : releases) {
    const std::string dotless = join(split(known.name, "."), "");
    if (digits == dotless) return std::string(known.name);
    if (digits.size() == dotless.size() + 1 && starts_with(digits, dotless) &&
        is_digit(digits.back())) {
      meant = fmt::format("{}.{}", known.name, digits.back());
    }
  }
  return meant;
}

}  // namespace

std::vector<KnownRelease> known_releases() { return {std::begin(releases), std::end(releases)}; }

std::vector<Version> built_in_tables() {
  std::vector<Version> tables;
  for (const KnownRelease& known : releases) {
    if (tables.empty() || known.table > tables.back()) tables.push_back(known.table);
  }
  return tables;
}

Version first_release_with(Version table) {
  const auto has_it = [&](const KnownRelease& known) { return known.table == table; };
  return std::find_if(std::begin(releases), newest, has_it)->version;
}

std::string version_name(Version version) {
  if (version == latest_version) return "latest";
  return fmt::format("{}.{}", version / versions_per_major, version % versions_per_major);
}

std::optional<Version> version_number(std::string_view version) {
  constexpr std::uint64_t base = versions_per_major;
  const auto parts = split(version.substr(0, version.find('-')), ".");
  if (parts.empty()) return std::nullopt;
  const auto major = parse_decimal(parts[0]);
  const auto minor = parts.size() > 1 ? parse_decimal(parts[1]) : 0;
  if (!major || !minor || *major >= base || *minor >= base) return std::nullopt;
  return static_cast<Version>(*major * base + *minor);
}

std::optional<Release> find_release(std::string_view version) {
  if (version == "latest") return latest_release();
  const auto number = version_number(version);
  if (!number || *number < releases[0].version) return std::nullopt;
  const KnownRelease* known = newest;
  while (known->version > *number) --known;
  Release release{std::string(version), known->version, known->table, known->table};
  if (known->version != *number && known != newest) {
    release.next_table = std::max(known->table, (known + 1)->table);
  }
  return release;
}

Release require_release(std::string_view version) {
  const auto release = find_release(version);
  if (release && (version == "latest" || is_plausible(version))) return *release;
  std::string advice = fmt::format("give a version from {} on, or 'latest'", releases[0].name);
  if (const std::string meant = with_dots(version); !meant.empty()) {
    advice = did_you_mean(meant);
  } else if (release && is_well_formed_version(version)) {
    advice = fmt::format("the newest known is {}; is a dot missing?", newest->name);
  }
  throw Error(fmt::format("unknown ROCm release {}: {}", quote(version), advice));
}

Release latest_release() { return {"latest", newest->version, newest->table, newest->table}; }

std::string describe(ReleaseRange range) {
  const std::string first = "ROCm " + version_name(range.first);
  if (range.last == latest_version) return first + " and later";
  return range.first == range.last ? first : first + " to " + version_name(range.last);
}

std::string describe_release(std::string_view name) {
  return name == "latest" ? "the latest ROCm" : "ROCm " + truncated(name);
}

std::string describe_releases(std::vector<std::string> names) {
  if (names.size() == 1) return describe_release(names.front());
  std::stable_partition(names.begin(), names.end(),
                        [](const std::string& name) { return name != "latest"; });
  return "ROCm " + in_prose(names, names.size());
}

}  // namespace countercheck
