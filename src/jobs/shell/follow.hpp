// Goes through a script as a shell would, but runs nothing. It takes every branch that the values
// at hand leave open, and every turn of a loop over known words.
#pragma once

#include <functional>

#include "base/source.hpp"
#include "jobs/shell/programs.hpp"
#include "jobs/shell/syntax.hpp"

namespace countercheck {

/// A command has at most so many ways to run. Past that, its open values are unknown.
inline constexpr std::size_t most_ways = 64;

/// Tells `on_command` of each way in which each command may run, in order. It stops after a bounded
/// amount of work.
void follow_script(const ShellScript& script, const Source& source,
                   const std::function<void(const ExpandedCommand&)>& on_command);

}  // namespace countercheck
