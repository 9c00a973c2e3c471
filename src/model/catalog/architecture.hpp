#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/catalog/release_range.hpp"

namespace countercheck {

/// What stands for "an AMD GPU" where a user names none: most of the profiler's users have it.
inline constexpr const char* usual_architecture = "gfx942";

/// What the prefix is as a whole name.
enum class NameKind : std::uint8_t {
  Plain,
  Family,
  WithoutCounters,  ///< Real GPUs report it, but no release has counters for them.
};

/// The architectures whose names start alike: a row of data/architectures.tsv.
struct ArchitectureGroup {
  std::string_view prefix;
  NameKind kind;
  // Typical figures. They tell which dimensions have several values, and are never shown.
  std::uint32_t xccs;
  std::uint32_t arrays_per_engine;
  ReleaseRange sizes_in_doubt;  ///< Where its blocks' sizes were not measured, and may differ.
};

/// The row with the longest prefix of this name.
const ArchitectureGroup& group_of(std::string_view architecture);

/// "gfx942" from what people and tools write: "GFX942", "gfx942:sramecc+:xnack-", "gfx942-strict".
std::string normal_architecture(std::string_view name);

/// gfx9, gfx10, gfx11, gfx12: the tables list them, but no GPU reports them.
bool is_family(std::string_view architecture);

bool is_without_counters(std::string_view architecture);

/// Whether a GPU could report this name: "gfx", the major and minor version, and a hex digit.
bool looks_like_architecture(std::string_view name);

/// The `known` names that an unknown one probably means: one, or several that ran together.
std::vector<std::string> suggest_architectures(std::string_view name,
                                               const std::vector<std::string>& known);

/// Whether two are one design, which counts alike: gfx1100 and gfx1101.
bool are_siblings(std::string_view a, std::string_view b);

/// Whether both are Instinct and Vega, or both Radeon. Across that line, units and sizes differ.
bool are_of_one_line(std::string_view a, std::string_view b);

/// By generation, then by name: gfx90a before gfx1010.
bool architecture_precedes(std::string_view a, std::string_view b);

/// Sorts so, and drops repeats.
void sort_architectures(std::vector<std::string>& names);

}  // namespace countercheck
