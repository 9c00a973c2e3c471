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
    : script_(script.text),
      folder_(parent_folder(script.name)),
      has_left_folder_(asks_for_other_folder(script.text)) {}

// An unknown path is the same as another if it is written alike.
std::string ScriptFiles::key_of(const Argument& word, std::string_view path) const {
  if (!is_known(path)) return join(split(slice(script_, word.site), "\"{}"), "");
  return std::string(starts_with(path, "./") ? path.substr(2) : path);
}

void ScriptFiles::note_output(const ExpandedCommand::Output& output,
                              const ExpandedCommand& command) {
  constexpr std::size_t longest = 1U << 20U;
  touched_names_.insert(file_name(output.file.text));
  writes_unknown_files_ |= !is_known(output.file.text);
  const std::string key = key_of(output.file, output.file.text);
  const auto old = written_.find(key);
  // Two branches that add to a file may exclude each other.
  const bool can_append =
      old != written_.end() && !command.is_in_branch && old->second.text.size() < longest;
  if (!command.printed || !output.has_printed_text || (output.appends && !can_append)) {
    written_.erase(key);
  } else if (output.appends) {
    append(old->second, *command.printed);
  } else {
    written_[key] = *command.printed;
  }
}

void ScriptFiles::follow(const ExpandedCommand& command) {
  const std::vector<Argument>& words = command.arguments;
  for (const ExpandedCommand::Output& output : command.outputs) note_output(output, command);
  if (words.size() == 2 && words.front().text == "tee") {
    return note_output({words.back(), false, true}, command);
  }
  if (words.empty()) return;
  const std::string& program = words.front().text;
  if (program == "cd" || program == "pushd") {
    const std::string& folder = words.back().text;
    const bool is_own =
        starts_with(folder, "/") && is_known(folder) && is_same_file(folder, folder_);
    has_left_folder_ |=
        words.size() == 1 || !(is_own || is_own_folder(slice(script_, words.back().site)));
  }
  const auto writes = [](const Argument& word) { return is_one_of(word.text, {"-o", "--output"}); };
  if ((only_reads(program) ||
       is_one_of(program, {"dirname", "pwd", "realpath", "readlink", "shift", "true", ":"})) &&
      std::none_of(words.begin(), words.end(), writes)) {
    return;
  }
  runs_other_programs_ = true;
  for (const Argument& word : words) {
    const std::string path = word.text.substr(word.text.find('=') + 1);
    touched_names_.insert(file_name(path));
    written_.erase(key_of(word, path));
  }
}

ScriptFiles::Lookup ScriptFiles::find(const Argument& word, std::string_view path_in_word,
                                      bool runs_elsewhere) const {
  const std::string path(path_in_word);
  if (const auto found = written_.find(key_of(word, path)); found != written_.end()) {
    if (!is_known(found->second.text)) return {State::NotKnown, {}};
    return {State::Written, path, &found->second};
  }
  const bool is_absolute = starts_with(path, "/");
  if (!is_known(path) || has_wildcard(path) ||
      ((has_left_folder_ || runs_elsewhere) && !is_absolute) ||
      touched_names_.count(file_name(path)) > 0) {
    return {State::NotKnown, {}};
  }
  for (const std::string& place : {folder_ == "." ? path : path_in(folder_, path), path}) {
    if (is_regular_file(place)) {
      return {State::Found, is_absolute ? path_from_working_folder(place) : place};
    }
  }
  // It may be made on the way, or lie on another machine.
  const bool may_come = is_absolute || runs_other_programs_ || writes_unknown_files_;
  return {may_come ? State::NotKnown : State::Missing, {}};
}

}  // namespace countercheck
