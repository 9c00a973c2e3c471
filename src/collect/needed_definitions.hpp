#pragma once

#include <string>
#include <vector>

#include "collect/plan.hpp"
#include "model/catalog/target.hpp"

namespace countercheck {

/// One file for -E, in the format of the targets' release, with only those of the plan's
/// definitions that the jobs need. Empty if they need none. Throws Error if -E cannot take it.
std::string needed_definitions(const std::vector<PlannedJob>& jobs, const Plan& plan,
                               const Targets& targets);

}  // namespace countercheck
