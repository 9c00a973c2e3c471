#include "jobs/lists/profiler_command.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "jobs/shell/conditions.hpp"
#include "model/catalog/job_keys.hpp"

namespace countercheck {
namespace {

using ArgumentIterator = std::vector<Argument>::const_iterator;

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

bool is_option(const Argument& word) { return starts_with(word.text, "-") && word.text != "--"; }

bool has_separator(ArgumentIterator word, ArgumentIterator end) {
  return std::any_of(word, end, [](const Argument& one) { return one.text == "--"; });
}

// "rocprofv3" may also be a partition, a job's name or an argument of the application. Where that
// could be, only a "--" after it shows that it is the program.
ArgumentIterator find_profiler_word(ArgumentIterator begin, ArgumentIterator end) {
  bool is_behind_launchers = true;
  for (auto word = begin; word != end; ++word) {
    const std::string_view program = program_of(*word);
    if (is_one_of(program, {"echo", "printf"}) ||
        (program == "command" && word + 1 != end && word[1].text == "-v")) {
      break;
    }
    const bool is_own_run = program == "countercheck" && word + 1 != end && word[1].text == "run";
    if ((program == "rocprofv3" || is_own_run) && !is_option(*word) && !contains(word->text, "=")) {
      const bool may_be_value =
          word != begin && is_option(*(word - 1)) && !contains((word - 1)->text, "=");
      const bool is_label =
          may_be_value && (!is_behind_launchers ||
                           is_one_of((word - 1)->text, {"-J", "--job-name", "--name", "-o", "-e"}));
      const bool is_sure = is_behind_launchers && !may_be_value;
      if (is_sure || (!is_label && has_separator(word, end))) return word;
    }
    const bool is_application = ends_with(program, ".py") || starts_with(word->text, "./");
    if (is_application || (word == begin && !starts_other_programs(*word))) {
      is_behind_launchers = false;
    }
  }
  return end;
}

bool changes_folder(const Argument& word) {
  return is_one_of(std::string_view(word.text).substr(0, word.text.find('=')),
                   {"--chdir", "-D", "-C", "-w", "--workdir", "--pwd", "--cwd", "-wdir", "--wdir",
                    "-wd", "--wd"});
}

// The size of an en dash, an em dash or a minus sign at the start.
std::size_t pasted_dash_in(std::string_view text) {
  return is_one_of(text.substr(0, 3), {"\u2013", "\u2014", "\u2212"}) ? 3 : 0;
}

// The size of what stands for "--" before a long option; 0 for a short one.
std::size_t dashes_of(std::string_view text) {
  std::size_t size = 0;
  for (int dashes = 0; dashes < 2; ++dashes) {
    size += starts_with(text.substr(size), "-") ? 1 : pasted_dash_in(text.substr(size));
  }
  if (size != 1) return size;
  const std::string key = join(split(text.substr(0, text.find('=')), "-"), "_");
  return is_job_key(key) ? 1 : 0;
}

// "-n 8", "-np 8", "--ntasks=8" or "--nproc_per_node 4".
bool asks_for_several_processes(ArgumentIterator word, ArgumentIterator end) {
  bool follows_launcher = false;
  for (; word != end; ++word) {
    follows_launcher |= starts_with(program_of(*word), "mpi") ||
                        is_one_of(program_of(*word), {"srun", "aprun", "jsrun", "flux", "torchrun",
                                                      "torch.distributed.run"});
    // What follows the profiler is not the launcher's.
    follows_launcher &= !is_one_of(program_of(*word), {"rocprofv3", "countercheck"});
    const std::string_view text = word->text;
    const std::size_t size = starts_with(text, "-n") && text.size() > 2 && is_digit(text[2])
                                 ? 2
                                 : std::min(text.find('='), text.size());
    if (!follows_launcher ||
        !is_one_of(text.substr(0, size), {"-n", "-np", "--np", "--ntasks", "--ntasks-per-node",
                                          "--nproc_per_node", "--nproc-per-node"})) {
      continue;
    }
    const std::string_view own = text.substr(size + (text.substr(size, 1) == "=" ? 1 : 0));
    if (parse_decimal(own.empty() && word + 1 != end ? word[1].text : own) > 1U) return true;
  }
  return false;
}

ProfilerOption option_in(const Argument& argument) {
  const std::string_view text = argument.text;
  const std::size_t dashes = dashes_of(text);
  const bool is_long = dashes > 0;
  const std::string_view name = text.substr(0, is_long ? text.find('=') : 2);
  const JobKey* short_key = is_long ? nullptr : find_short_option(text[1]);
  ProfilerOption option{
      std::string(short_key != nullptr ? short_key->name : name.substr(is_long ? dashes : 1)),
      origin_of(argument, name),
      argument.site,
      {}};
  option.has_underscore = is_long && contains(name, "_");
  option.has_wrong_dashes = is_long && !starts_with(text, "--");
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

// rocprofv3.py: parse_arguments.
ProfilerCommand read_options(ArgumentIterator word, ArgumentIterator end) {
  ProfilerCommand command{word->site, {}};
  command.is_own_run = program_of(*word) == "countercheck";
  if (command.is_own_run) ++word;
  const bool is_end_marked = has_separator(word, end);
  bool follows_unknown = false;
  for (++word; word != end && word->text != "--"; ++word) {
    const std::string_view text = word->text;
    const bool starts_unknown = !is_known(text.substr(0, 1));
    const bool is_value = !command.options.empty() && expects_value(command.options.back());
    command.has_unknown_parts |= !is_known(text);
    if (text.size() == 3 && pasted_dash_in(text) > 0) {
      command.pasted_separator = &*word;
      break;
    }
    if ((text.size() > 1 && text[0] == '-') || pasted_dash_in(text) > 0) {
      // After "$APP", options are the application's.
      if (command.unknown_options != nullptr && !is_end_marked && !starts_with(text, "--pmc")) {
        return command;
      }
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
      Span& site = command.options.back().site;
      site.end = std::max(site.end, word->site.end);
      follows_unknown |= starts_unknown;
      command.has_unknown_names |= starts_unknown && command.options.back().key == "pmc";
    }
  }
  command.names_application = word != end;
  command.ends_at_separator = word != end && word + 1 == end;
  return command;
}

}  // namespace

std::vector<ProfilerCommand> find_profiler_commands(const std::vector<Argument>& arguments) {
  std::vector<ProfilerCommand> commands;
  // mpirun takes several commands, with ':' between them.
  const bool has_parts = !arguments.empty() && starts_with(program_of(arguments.front()), "mpi");
  const auto ends_part = [&](const Argument& word) { return has_parts && word.text == ":"; };
  for (auto begin = arguments.begin(); begin != arguments.end();) {
    const auto end = std::find_if(begin + 1, arguments.end(), ends_part);
    if (const auto word = find_profiler_word(begin, end); word != end) {
      commands.push_back(read_options(word, end));
      commands.back().runs_elsewhere = std::any_of(begin, word, changes_folder);
      commands.back().is_parallel = asks_for_several_processes(begin, end);
    }
    begin = end;
  }
  return commands;
}

const Argument* find_unknown_profiler(const std::vector<Argument>& arguments) {
  const Argument* unknown = nullptr;
  for (const Argument& word : arguments) {
    if (is_one_of(word.text, {"echo", "printf", "countercheck", "grep"}) || is_test(word.text)) {
      break;
    }
    const bool names_file = is_one_of(word.text, {"-i", "--input", "-E", "--extra-counters"});
    if (starts_with(word.text, "--pmc") || (names_file && unknown == &arguments.front() &&
                                            has_separator(arguments.begin(), arguments.end()))) {
      return unknown;
    }
    if (unknown == nullptr && !is_known(word.text.substr(0, 1))) unknown = &word;
  }
  return nullptr;
}

bool looks_like_counter(std::string_view word) {
  return !word.empty() && is_upper_case(word[0]) &&
         word.find_first_of("/.") == std::string_view::npos;
}

}  // namespace countercheck
