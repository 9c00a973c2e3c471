#pragma once

#include "base/diagnostics/purpose.hpp"
#include "check/findings.hpp"
#include "jobs/lists/counter_list.hpp"

namespace countercheck {

/// Runs every rule on a counter list or a script.
Findings check_list(const CounterList& list, const Target& target, Purpose purpose);

}  // namespace countercheck
