#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "definitions/document.hpp"

namespace countercheck {

enum class DuplicatesStop : std::uint8_t { NotKnown, Always, OnConflict };
enum class SelectSupport : std::uint8_t { None, IndexLists, OneIndex };

/// How the profiler behaves from one release on: a row of data/releases.tsv.
struct ReleaseRules {
  std::string_view since;
  std::string_view table;
  DefinitionFormat format;
  bool takes_extra_file;
  DuplicatesStop duplicates_stop;
  SelectSupport select;
  std::uint32_t max_instance_index;
  std::string_view blocks;
  bool engines_per_xcc;
  bool has_pmc_groups;
  bool runs_commented_passes;
  bool validates;
  std::string_view accumulate_block;
};

struct Release {
  std::string name;  ///< "7.0", "7.2.1" or "latest".
  const ReleaseRules* rules = nullptr;
  /// For a release between two built-in tables, the later one; otherwise empty.
  std::string_view next_table;
  bool is_stated = false;  ///< The user named it; it was not found or assumed.
};

/// Oldest first.
std::vector<const ReleaseRules*> all_release_rules();

/// Major and minor of "7.0", "7.2.1" or "6.4.0-47", as one number that sorts.
std::optional<std::uint32_t> version_number(std::string_view version);

/// Nothing if `version` is no version, or older than the oldest release known.
std::optional<Release> find_release(std::string_view version);

/// `find_release` for a user's option: throws Error.
Release require_release(std::string_view version);

Release latest_release();
Release newest_release_reading(DefinitionFormat format);

/// "ROCm 7.0" or "the latest ROCm".
std::string describe_release(std::string_view name);

}  // namespace countercheck
