#pragma once

#include <cstdint>
#include <string_view>

namespace countercheck {

/// What sets a counter apart, from data/traits.tsv.
enum class Trait : std::uint8_t {
  Clock,                ///< It runs freely, and every XCC counts it alike.
  AccumulatesPrevious,  ///< It adds up the event in the slot before its own.
  AlwaysCounts,         ///< No real application leaves it at 0 in all of its kernels.
};

bool has_trait(std::string_view counter, Trait trait);

}  // namespace countercheck
