#pragma once

#include <set>
#include <string>

#include "check/findings.hpp"
#include "jobs/lists/counter_list.hpp"

namespace countercheck {

/// The architectures that a text names, also by a GPU or a line such as MI300.
std::set<std::string> architectures_named_in(std::string_view text);

/// One of them on which a built-in table has the counter; empty if there is none.
std::string named_architecture_with(std::string_view counter, const std::set<std::string>& named);

/// Warns of words that are counters only on other GPUs, or near misses of counters.
Findings check_mentions(const CounterList& list, const Target& target);

}  // namespace countercheck
