#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shell/expansion.hpp"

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
};

/// What a command of a script gives rocprofv3 itself, as far as that is known.
struct ProfilerCommand {
  Span program;
  std::vector<ProfilerOption> options;
  bool names_application = false;             ///< It has "--".
  const Argument* unknown_options = nullptr;  ///< The first argument that could be any options.
  bool has_unknown_parts = false;
  bool has_unknown_names = false;  ///< An argument after --pmc, which could go on with options.
};

/// Nothing unless the command starts rocprofv3, directly or behind srun, mpirun and their like.
std::optional<ProfilerCommand> find_profiler_command(const std::vector<Argument>& arguments);

/// Tells a name from an application or its arguments, where nothing else does.
bool looks_like_counter(std::string_view word);

}  // namespace countercheck
