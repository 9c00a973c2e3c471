#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/catalog/release_range.hpp"

namespace countercheck {

/// A row of data/releases.tsv.
struct KnownRelease {
  std::string_view name;
  Version version;
  Version table;  ///< The built-in table that it has.
};

struct Release {
  std::string name;  ///< "7.0", "7.2.1" or "latest".
  /// Of the known release that stands for it: itself, or else the one before it.
  Version version = 0;
  Version table = 0;
  /// For a release that is not known, the table after that one. Otherwise the same.
  Version next_table = 0;
  bool is_stated = false;   ///< The user named it; it was not found or assumed.
  bool is_assumed = false;  ///< Nothing tells which release a table from a file is for.
};

/// False where the latest release only stands in for one that nothing tells.
inline bool is_known(const Release& release) {
  return release.is_stated || (!release.is_assumed && release.name != "latest");
}

/// Oldest first.
std::vector<KnownRelease> known_releases();

/// The versions of the built-in tables, oldest first.
std::vector<Version> built_in_tables();

/// Of "7.0", "7.2.1" or "6.4.0-47".
std::optional<Version> version_number(std::string_view version);

/// "7.2" or "latest".
std::string version_name(Version version);

/// Nothing if `version` is no version, or older than the oldest release known.
std::optional<Release> find_release(std::string_view version);

/// `find_release` for a user's option. Throws Error, also for a release far in the future.
Release require_release(std::string_view version);

Release latest_release();

/// "ROCm 7.0" or "the latest ROCm".
std::string describe_release(std::string_view name);

/// "ROCm 7.0, 7.2 and latest".
std::string describe_releases(std::vector<std::string> names);

/// "ROCm 7.0 to 7.14", "ROCm 7.12 and later" or "ROCm 7.0".
std::string describe(ReleaseRange range);

/// The first release that has a built-in table.
Version first_release_with(Version table);

}  // namespace countercheck
