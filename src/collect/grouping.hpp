#pragma once

#include <cstdint>
#include <vector>

#include "collect/packing.hpp"

namespace countercheck {

/// Some items of a packing problem, sorted.
using ItemSet = std::vector<std::uint32_t>;

/// Which items belong in one bin. A set that fits no bin is passed over.
struct Wishes {
  std::vector<ItemSet> needs;        ///< Met even if that takes more bins.
  std::vector<ItemSet> preferences;  ///< Met, in this order, where that takes no more.
  /// The same, but a pair's items bring along all that they are already kept with.
  std::vector<ItemSet> neighbours;
};

struct Grouping {
  /// In the order of their items. An item is in several only if it is in several wishes.
  std::vector<ItemSet> bins;
  std::uint32_t lower_bound = 0;
};

Grouping pack_with_wishes(const PackingProblem& problem, const Wishes& wishes);

}  // namespace countercheck
