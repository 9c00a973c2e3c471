#pragma once

#include "base/diagnostics/diagnostic.hpp"
#include "jobs/lists/counter_list.hpp"
#include "jobs/rules/job_contexts.hpp"

namespace countercheck {

/// Runs every rule on a counter list, for the target of the contexts.
Diagnostics check_list(const CounterList& list, JobContexts& contexts);

}  // namespace countercheck
