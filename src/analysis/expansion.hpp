#pragma once

#include <optional>
#include <string>

#include "analysis/scope.hpp"

namespace countercheck {

/// A resolved symbol's formula in hardware counters and constants, with only the brackets that it
/// needs. Nothing if that is over 100 kB: sharing lets a few formulas expand without bound.
std::optional<std::string> expand(const Symbol& symbol);

}  // namespace countercheck
