#pragma once

#include "check/rules/check.hpp"

namespace countercheck {

/// Says what a fault of units does to the value on one GPU, and what to write.
Finding finding_on_units(ArchitectureCheck& check, const Symbol& symbol, const UnitFault& fault,
                         UnitInference& units);

}  // namespace countercheck
