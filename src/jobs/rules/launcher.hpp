#pragma once

#include "jobs/lists/counter_list.hpp"
#include "model/catalog/release.hpp"

namespace countercheck {

/// What the release's rocprofv3 makes of a list's jobs or a script's commands, whatever counters
/// they name.
void check_launch(const CounterList& list, const Release& release, Diagnostics& diagnostics);

}  // namespace countercheck
