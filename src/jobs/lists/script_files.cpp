#include "jobs/lists/script_files.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"

namespace countercheck {
namespace {

// Job scripts mostly start by going to where they were submitted, or to where they lie.
bool is_own_folder(std::string_view written) {
  const auto words = split(written, " \"'${}()");
  const auto is_harmless = [](std::string_view word) {
    return is_one_of(word, {"SLURM_SUBMIT_DIR", "PBS_O_WORKDIR", "LS_SUBCWD", "PWD", ".", "dirname",
                            "0", "BASH_SOURCE[0]", "BASH_SOURCE"});
  };
  return std::all_of(words.begin(), words.end(), is_harmless);
}

bool asks_for_other_folder(std::string_view script) {
  for (const auto line : split(script, "\n")) {
    if (starts_with(line, "#SBATCH") && (contains(line, "--chdir") || contains(line, " -D"))) {
      return true;
    }
  }
  return false;
}

bool only_reads(std::string_view program) {
  return is_one_of(
      program, {"echo",   "printf", "cat",   "ls",       "test",  "[",           "[[",  "grep",
                "head",   "wc",     "date",  "hostname", "which", "exit",        "set", "export",
                "module", "ml",     "mkdir", "cd",       "for",   "countercheck"});
}

}  // namespace

ScriptFiles::ScriptFiles(const Source& script)
    : folder_(parent_folder(script.name)), has_left_folder_(asks_for_other_folder(script.text)) {}

void ScriptFiles::follow(const ExpandedCommand& command, std::string_view script) {
  for (const Argument& output : command.outputs) {
    touched_names_.insert(file_name(output.text));
    writes_unknown_files_ |= !is_known(output.text);
  }
  const std::vector<Argument>& words = command.arguments;
  if (words.empty()) return;
  const std::string& program = words.front().text;
  if (program == "cd" || program == "pushd") {
    has_left_folder_ |= words.size() == 1 || !is_own_folder(slice(script, words.back().site));
  }
  const auto writes = [](const Argument& word) { return is_one_of(word.text, {"-o", "--output"}); };
  if (only_reads(program) && std::none_of(words.begin(), words.end(), writes)) return;
  runs_other_programs_ = true;
  for (const Argument& word : words) {
    touched_names_.insert(file_name(word.text.substr(word.text.find('=') + 1)));
  }
}

ScriptFiles::Lookup ScriptFiles::find(std::string_view written, bool runs_elsewhere) const {
  const std::string path(written);
  const bool is_absolute = starts_with(path, "/");
  if (!is_known(path) || has_wildcard(path) ||
      ((has_left_folder_ || runs_elsewhere) && !is_absolute) ||
      touched_names_.count(file_name(path)) > 0) {
    return {State::NotKnown, {}};
  }
  for (const std::string& place : {folder_ == "." ? path : path_in(folder_, path), path}) {
    if (is_regular_file(place)) return {State::Found, place};
  }
  // It may be made on the way, or lie on another machine.
  const bool may_come = is_absolute || runs_other_programs_ || writes_unknown_files_;
  return {may_come ? State::NotKnown : State::Missing, {}};
}

}  // namespace countercheck
