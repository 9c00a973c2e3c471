#pragma once

#include <string_view>
#include <vector>

#include "model/catalog/release.hpp"

namespace countercheck {

/// A stock counter that gives a standard metric: a row of data/stand_ins.tsv.
struct StandIn {
  std::string_view metric;
  std::string_view counter;
  std::uint32_t factor;
  std::string_view architectures;  ///< Patterns.
  ReleaseRange releases;
};

/// Those that are sure to hold.
std::vector<StandIn> stand_ins_on(std::string_view architecture, const Release& release);

}  // namespace countercheck
