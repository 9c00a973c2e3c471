#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/shell/argument.hpp"

namespace countercheck {

/// One option of a rocprofv3 command. Its texts belong to the command's arguments.
struct ProfilerOption {
  /// Some of an argument: all of it, or what follows the option in "--pmc=A" or "-Efile".
  struct Value {
    const Argument* argument;
    std::string_view text;
  };
  std::string key;  ///< As in a job: "kernel_trace".
  Span span;
  Span site;  ///< In the command, with its values.
  std::vector<Value> values;
  bool has_underscore = false;    ///< It is spelt as a key: "--output_format".
  bool has_wrong_dashes = false;  ///< "-pmc", or a dash from a word processor.
};

/// What a command of a script gives rocprofv3 itself, as far as that is known.
struct ProfilerCommand {
  Span program;
  std::vector<ProfilerOption> options;
  bool names_application = false;             ///< It has "--".
  const Argument* unknown_options = nullptr;  ///< The first argument that could be any options.
  bool has_unknown_parts = false;
  bool has_unknown_names = false;  ///< An argument after --pmc, which could go on with options.
  bool ends_at_separator = false;
  bool runs_elsewhere = false;  ///< Its launcher changes the folder.
  bool is_own_run = false;      ///< It is 'countercheck run'.
  bool is_parallel = false;     ///< Its launcher, or the application, starts several processes.
  const Argument* pasted_separator = nullptr;  ///< A long dash in the place of "--".
};

/// Where the command starts rocprofv3 or 'countercheck run', directly or behind srun, mpirun and
/// their like.
std::vector<ProfilerCommand> find_profiler_commands(const std::vector<Argument>& arguments);

/// The "$PROFILER" of a command that has --pmc, -i or -E; or null.
const Argument* find_unknown_profiler(const std::vector<Argument>& arguments);

/// Tells a name from an application or its arguments, where nothing else does.
bool looks_like_counter(std::string_view word);

}  // namespace countercheck
