#pragma once

#include "model/analysis/unit_inference.hpp"
#include "model/catalog/meanings.hpp"

namespace countercheck {

/// For a linked symbol. A formula of the user's has a phrase only if it just reduces or repeats a
/// counter that has one: its name may be any. Its unit follows from its operands.
Meaning meaning_of(const Symbol& symbol, UnitInference& units);

}  // namespace countercheck
