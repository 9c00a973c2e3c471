#pragma once

#include "catalog/target.hpp"
#include "diagnostics/diagnostic.hpp"
#include "diagnostics/purpose.hpp"
#include "lists/counter_list.hpp"

namespace countercheck {

/// Runs every rule on a counter list.
Diagnostics check_list(const CounterList& list, const Target& target, Purpose purpose);

}  // namespace countercheck
