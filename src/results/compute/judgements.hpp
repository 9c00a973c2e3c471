// What results/judge concludes about a kernel.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/catalog/occupancy.hpp"
#include "model/evaluate/series.hpp"

namespace countercheck {

enum class Limit : std::uint8_t { Memory, Vector, Matrix, Workgroups, Unknown, Occupancy, None };

constexpr std::string_view name_of(Limit limit) {
  constexpr std::string_view names[] = {"memory",  "vector",    "matrix", "workgroups",
                                        "unknown", "occupancy", "none"};
  return names[static_cast<std::size_t>(limit)];
}

/// What a kernel's usual launch takes of the GPU. What is not known, or not to be trusted, is
/// empty.
struct Footprint {
  std::optional<std::uint64_t> workgroups;
  std::optional<std::uint32_t> registers;  ///< With the AGPRs.
  std::optional<std::uint32_t> lds_bytes;
  std::optional<std::uint32_t> scratch_bytes;
  std::optional<WaveCap> cap;
  std::string text;  ///< A sentence on the cap and what sets it, or on why it is not known.
};

struct KernelVerdict {
  Limit limit = Limit::Unknown;
  std::string text;
  /// In percent of their peaks; NaN where it is not known.
  double memory = no_value;
  double vector = no_value;
  double matrix = no_value;
  bool has_part_of_memory = false;  ///< Only the reads, or only the writes, were measured.
  std::vector<std::string>
      facts;  ///< Sentences on what else was seen. None is known to be a cause.
  Footprint footprint;
};

enum class Direction : std::uint8_t { Faster, Slower, Same };

constexpr std::string_view name_of(Direction direction) {
  constexpr std::string_view names[] = {"faster", "slower", "same"};
  return names[static_cast<std::size_t>(direction)];
}

/// Of a kernel's median call with the baseline's.
struct CallComparison {
  double percent;
  Direction direction;
  std::vector<std::string> remarks;  ///< Sentences on what else differs.
};

}  // namespace countercheck
