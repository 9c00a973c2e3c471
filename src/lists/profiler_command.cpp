#include "lists/profiler_command.hpp"

#include <algorithm>

#include "catalog/job_keys.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

using ArgumentIterator = std::vector<Argument>::const_iterator;

std::string_view program_of(const Argument& argument) {
  return std::string_view(argument.text).substr(argument.text.rfind('/') + 1);
}

// Any other program may only print its arguments. An unknown one is mostly "$LAUNCHER".
bool starts_other_programs(const Argument& argument) {
  const std::string_view program = program_of(argument);
  return !is_known(program) || starts_with(program, "mpiexec") || starts_with(program, "python") ||
         is_one_of(program, {"srun",   "salloc",      "mpirun",    "orterun", "prterun",
                             "flux",   "aprun",       "jsrun",     "ibrun",   "torchrun",
                             "env",    "time",        "timeout",   "nohup",   "nice",
                             "exec",   "command",     "sudo",      "numactl", "taskset",
                             "stdbuf", "singularity", "apptainer", "docker",  "podman"});
}

ArgumentIterator find_profiler_word(const std::vector<Argument>& arguments) {
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    const std::string_view program = program_of(*word);
    const bool is_label = word != arguments.begin() &&
                          is_one_of((word - 1)->text, {"-J", "--job-name", "--name", "-o", "-e"});
    const bool is_option = starts_with(word->text, "-") || contains(word->text, "=");
    if (program == "rocprofv3" && !is_label && !is_option) return word;
    if (is_one_of(program, {"echo", "printf"}) ||
        (word == arguments.begin() && !starts_other_programs(*word)))
      break;
  }
  return arguments.end();
}

ProfilerOption option_in(const Argument& argument) {
  const std::string_view text = argument.text;
  const bool is_long = starts_with(text, "--");
  const std::string_view name = text.substr(0, is_long ? text.find('=') : 2);
  const JobKey* short_key = is_long ? nullptr : find_short_option(text[1]);
  ProfilerOption option{
      std::string(short_key != nullptr ? short_key->name : name.substr(is_long ? 2 : 1)),
      origin_of(argument, name),
      argument.site,
      {}};
  std::replace(option.key.begin(), option.key.end(), '-', '_');
  if (option.key == "att") option.key = "advanced_thread_trace";
  if (option.key == "attach") option.key = "pid";
  std::string_view rest = text.substr(name.size());
  if (starts_with(rest, "=")) rest.remove_prefix(1);
  if (text.size() > name.size()) option.values.push_back({&argument, rest});
  return option;
}

bool expects_value(const ProfilerOption& option) {
  const JobKey* key = find_job_key(option.key);
  return option.key == "pmc" ||
         (option.values.empty() && key != nullptr && key->value != JobValue::Switch);
}

}  // namespace

// rocprofv3.py: parse_arguments.
std::optional<ProfilerCommand> find_profiler_command(const std::vector<Argument>& arguments) {
  auto word = find_profiler_word(arguments);
  if (word == arguments.end()) return std::nullopt;
  ProfilerCommand command{word->site, {}};
  bool follows_unknown = false;
  for (++word; word != arguments.end() && word->text != "--"; ++word) {
    const std::string_view text = word->text;
    const bool starts_unknown = !is_known(text.substr(0, 1));
    const bool is_value = !command.options.empty() && expects_value(command.options.back());
    command.has_unknown_parts |= !is_known(text);
    if (text.size() > 1 && text[0] == '-') {
      command.options.push_back(option_in(*word));
      if (!is_known(command.options.back().key)) command.unknown_options = &*word;
      follows_unknown = false;
    } else if (starts_unknown && !is_value) {
      if (command.unknown_options == nullptr) command.unknown_options = &*word;
      follows_unknown = true;
    } else if (command.options.empty() ||
               (follows_unknown && !starts_unknown && !(is_value && looks_like_counter(text)))) {
      return command;  // The unknown argument may have held "--", and this may be the application.
    } else {
      command.options.back().values.push_back({&*word, text});
      command.options.back().site.end = word->site.end;
      follows_unknown |= starts_unknown;
      command.has_unknown_names |= starts_unknown && command.options.back().key == "pmc";
    }
  }
  command.names_application = word != arguments.end();
  return command;
}

bool looks_like_counter(std::string_view word) {
  return !word.empty() && is_upper_case(word[0]) &&
         word.find_first_of("/.") == std::string_view::npos;
}

}  // namespace countercheck
