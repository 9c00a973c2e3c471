#pragma once

#include <optional>
#include <string>

#include "model/analysis/scope.hpp"

namespace countercheck {

/// A resolved symbol's formula in hardware counters and constants, with only the brackets that it
/// needs. Nothing if that is over 100 kB: sharing lets a few formulas expand without bound.
std::optional<std::string> expand(const Symbol& symbol);

/// The same for one node of its formula.
std::optional<std::string> expand(const Symbol& symbol, std::uint32_t node);

}  // namespace countercheck
