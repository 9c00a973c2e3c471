#pragma once

#include "analysis/definition_index.hpp"
#include "catalog/target.hpp"
#include "diagnostics/diagnostic.hpp"
#include "diagnostics/purpose.hpp"
#include "lists/counter_list.hpp"

namespace countercheck {

/// Runs every rule on a counter list.
Diagnostics check_list(const CounterList& list, const Target& target, Purpose purpose,
                       SharedIndexes& indexes);

}  // namespace countercheck
