#pragma once

#include "base/diagnostics/purpose.hpp"
#include "check/findings.hpp"
#include "jobs/lists/counter_list.hpp"

namespace countercheck {

/// Checks the lists and definitions that a script writes itself. The findings point into the
/// script.
Findings check_written_files(const CounterList& script, const Target& target, Purpose purpose);

}  // namespace countercheck
