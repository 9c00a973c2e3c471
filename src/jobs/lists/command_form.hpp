#pragma once

#include "base/diagnostics/diagnostic.hpp"
#include "jobs/lists/profiler_command.hpp"

namespace countercheck {

/// What is wrong with a command's options and their values, whatever the target.
void check_command_form(const ProfilerCommand& command, Diagnostics& diagnostics);

/// For the text of a command that has continued lines.
void check_line_ends(std::string_view script, Span command, Diagnostics& diagnostics);

}  // namespace countercheck
