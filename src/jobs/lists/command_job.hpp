#pragma once

#include <deque>
#include <optional>

#include "jobs/lists/counter_list.hpp"
#include "jobs/lists/profiler_command.hpp"
#include "jobs/lists/script_files.hpp"

namespace countercheck {

/// What all commands of a script share.
struct ScriptContext {
  std::string_view text;
  ScriptFiles files;
  ReferencedFiles& referenced;
  std::deque<std::string>& texts;  ///< Gains what variables spell.
  /// The script has a table of its own, or an alias for rocprofv3, so any name may exist.
  std::optional<Span> other_definitions{};
};

/// What one way to run a command comes to.
struct CommandJob {
  std::optional<Job> job;  ///< Nothing if it collects no counters.
  Diagnostics diagnostics;
  std::optional<Span> unchecked;  ///< The first word that could not be followed.
};

CommandJob read_command_job(const ProfilerCommand& command, ScriptContext& script);

}  // namespace countercheck
