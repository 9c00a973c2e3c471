#pragma once

#include <cstdint>
#include <optional>
#include <vector>

// Bin packing in which items share their parts: the planner's core, in plain numbers.

namespace countercheck {

struct PackingPart {
  std::uint32_t pool;
  std::uint32_t weight;
  std::vector<std::uint32_t> conflicts;  ///< Parts that may not be in its bin.
};

struct PackingProblem {
  std::vector<std::uint32_t> capacities;  ///< Of each pool, in every bin.
  std::vector<PackingPart> parts;         ///< Each belongs to some item.
  /// Each a sorted set of parts that fits an empty bin. A part counts once in a bin.
  std::vector<std::vector<std::uint32_t>> items;
};

struct Packing {
  std::vector<std::uint32_t> bin_of_item;
  std::uint32_t bins = 0;
  std::uint32_t lower_bound = 0;  ///< Equal to `bins` if no packing has fewer.
};

/// Deterministic, and bounded in work and not in time, so every machine gives the same answer.
Packing pack(const PackingProblem& problem);

/// The bin of each item in some packing into that many bins. Nothing if there is none, or `work`
/// runs out first.
std::optional<std::vector<std::uint32_t>> pack_within(const PackingProblem& problem,
                                                      std::uint32_t bins, std::int64_t& work);

}  // namespace countercheck
