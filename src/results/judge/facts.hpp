#pragma once

#include <string>
#include <vector>

#include "results/judge/readings.hpp"

namespace countercheck {

/// Sentences on what else was seen beside a verdict of this limit. Without `are_rates_sound`, none
/// rests on the kernel's time.
std::vector<std::string> facts_beside(Limit limit, const Readings& readings, bool are_rates_sound);

}  // namespace countercheck
