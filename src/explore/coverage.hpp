#pragma once

#include <string>
#include <vector>

#include "explore/listing.hpp"

namespace countercheck {

/// Where one counter exists.
struct CounterCoverage {
  std::string name;
  std::vector<std::string> architectures;
  std::vector<std::string> gaps;      ///< The architectures that lack it, though a sibling has it.
  std::vector<std::string> siblings;  ///< Those siblings.
};

using Coverage = std::vector<CounterCoverage>;

/// For the counters that `list_counters` gives, on the target's architectures or else on all.
Coverage list_coverage(const CounterFilter& filter, const Settings& settings);

}  // namespace countercheck
