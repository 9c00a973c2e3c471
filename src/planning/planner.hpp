#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/context.hpp"
#include "analysis/slots.hpp"

namespace countercheck {

struct Pass {
  std::vector<std::string> counters;  ///< In the order in which they were asked for.
  std::vector<SlotUse> slots;
};

struct Passes {
  std::vector<Pass> passes;
  std::size_t lower_bound = 0;  ///< Equal to their number if no plan has fewer.
};

/// The counter of a request such as "SQ_WAVES:device=1".
inline std::string_view counter_in(std::string_view request) {
  return request.substr(0, request.find(':'));
}

/// Splits counters into the fewest passes. Each must resolve and fit a pass alone. Throws Error
/// where a block's slots are not known.
Passes plan_passes(ArchitectureContext& context, const std::vector<std::string>& requests);

}  // namespace countercheck
