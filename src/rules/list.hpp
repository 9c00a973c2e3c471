#pragma once

#include <vector>

#include "catalog/target.hpp"
#include "definitions/document.hpp"
#include "diagnostics/diagnostic.hpp"
#include "lists/counter_list.hpp"

namespace countercheck {

/// Runs every rule on a counter list. `job_extras` has, for each job, the definitions of its
/// 'extra_counters', or null.
Diagnostics check_list(const CounterList& list, const Target& target,
                       const std::vector<DocumentPtr>& job_extras);

}  // namespace countercheck
