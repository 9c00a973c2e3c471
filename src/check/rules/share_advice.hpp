#pragma once

#include <string>
#include <vector>

#include "check/rules/check.hpp"

namespace countercheck {

/// Whether a formula is a share of time that reaches 100%, or 1, at full load.
bool is_whole_share_of_time(const std::string& formula, Scope& scope, UnitInference& units);

/// Whether a share divides the time that waves wait by that of some hardware. Only their own
/// lifetime is a whole of which that is a part.
bool lacks_lifetime_of_waves(const Measure& share, UnitInference& units);

/// Offers a formula in place of one whose `node` is a misscaled share, and names a built-in one
/// that does the job, as far as they are known.
void advise_on_share(ArchitectureCheck& check, const Symbol& symbol,
                     const std::vector<Measure>& nodes, std::uint32_t node, UnitInference& units,
                     Finding& finding);

}  // namespace countercheck
