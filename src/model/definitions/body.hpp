#pragma once

#include <cstdint>
#include <string_view>

#include "base/text.hpp"

namespace countercheck {

/// What a counter is on some architectures: an event of a block, or else a formula.
struct CounterBody {
  std::string_view block;  ///< Empty for a derived counter.
  std::uint64_t event = 0;
  std::string_view expression;
};

/// Spaces in a formula make no difference.
inline bool same_body(const CounterBody& a, const CounterBody& b) {
  return a.block == b.block && a.event == b.event &&
         without_spaces(a.expression) == without_spaces(b.expression);
}

}  // namespace countercheck
