#pragma once

#include <string_view>
#include <vector>

namespace countercheck {

/// A name from the driver's topology files that every architecture has.
struct AgentConstant {
  std::string_view name;
  bool always_zero;  ///< The profiler accepts the name but never fills in its value.
};

const AgentConstant* find_constant(std::string_view name);

/// The names that have a real value.
std::vector<std::string_view> usable_constants();

}  // namespace countercheck
