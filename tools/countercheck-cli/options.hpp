#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/settings.hpp"
#include "config/target_options.hpp"

namespace countercheck::cli {

enum ExitStatus : int { success = 0, input_has_errors = 1, cannot_work = 2 };

/// The command line. Each command reads the part that it declares in arguments.cpp.
struct Options {
  int (*command)(const Options&) = nullptr;
  std::vector<std::string> arguments;
  TargetOptions target;
  ConfigurationChoice configuration;
  std::string output;
  std::string format = "text";
  std::string colour = "auto";
  std::string log_level;
  bool no_detect = false;
  bool strict = false;

  // check
  std::string stdin_filename = "<stdin>";
  bool fix = false;
  bool diff = false;
  bool only_counter_files = false;

  // convert
  std::string to_release = "latest";

  // list
  bool list_rules = false;
  bool list_gpus = false;
  bool list_blocks = false;
  std::string block;
  std::string kind;

  // eval
  std::vector<std::string> expressions;
  std::vector<std::string> counters;
  std::string values_file;
  std::string kernel;

  // plan and run
  std::string input;

  // run, which takes --pmc in `counters`
  std::string output_folder;
  std::string pass;
  bool dry_run = false;
  std::vector<std::string> profiler_options;
  std::vector<std::string> application;

  // explain
  bool used_by = false;
};

/// Nothing if the help or the version was asked for, and printed. Throws Error on wrong usage.
std::optional<Options> parse_arguments(std::vector<std::string> words);

}  // namespace countercheck::cli
