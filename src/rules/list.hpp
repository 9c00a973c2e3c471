#pragma once

#include "diagnostics/diagnostic.hpp"
#include "lists/counter_list.hpp"
#include "rules/job_contexts.hpp"

namespace countercheck {

/// Runs every rule on a counter list, for the target of the contexts.
Diagnostics check_list(const CounterList& list, JobContexts& contexts);

}  // namespace countercheck
