#include "project/fix/fix_files.hpp"

#include <algorithm>
#include <set>

#include "base/files.hpp"
#include "base/format.hpp"
#include "check/fix/fix.hpp"
#include "model/expression/expression.hpp"
#include "project/check_uses.hpp"
#include "project/fix/writing.hpp"

namespace countercheck {
namespace {

// What the readers and the parser of formulas find. No setting or ignore comment hides any of it.
Diagnostics faults_of_form(const Parsed& parsed) {
  if (const auto* list = std::get_if<CounterList>(&parsed)) return list->diagnostics;
  const Document& document = *std::get<DocumentPtr>(parsed);
  Diagnostics faults = document.diagnostics;
  for (const Counter* counter : counters_and_metrics(document)) {
    for (const Definition& definition : counter->definitions) {
      if (!definition.expression) continue;
      for (Diagnostic& fault : parse_expression(definition.expression.value).faults) {
        fault.counter = counter->name.value;
        faults.push_back(std::move(fault));
      }
    }
  }
  return faults;
}

Fixed fix_file(UsedFile uses, FixChoice choice) {
  ReferencedFiles referenced;
  // The text that was last tried is mostly the one to check, and is then not parsed again.
  const auto set_text = [&](const std::string& text) {
    for (Use& use : uses) {
      const Source& source = source_of(use.input);
      if (source.text == text) continue;
      const auto* list = std::get_if<CounterList>(&use.input);
      const bool has_file_name = list == nullptr || list->input->extension.has_value();
      use.input = parse_input(read_input({source.name, text, has_file_name}), referenced);
    }
  };
  FixChecks checks;
  checks.diagnose = [&](const std::string& text) {
    set_text(text);
    return check_uses_of(uses).diagnostics;
  };
  checks.check_syntax = [&](const std::string& text) {
    set_text(text);
    return faults_of_form(uses.front().input);
  };
  return apply_fixes(source_of(uses.front().input).text, choice, checks);
}

std::set<const Source*> sources_to_fix(const Report& report, FixChoice choice) {
  std::set<const Source*> sources;
  for (const FileReport& file : report.files) {
    if (file.is_named && count_fixes(file.diagnostics, choice) > 0) {
      sources.insert(file.source.get());
    }
  }
  return sources;
}

// False if the file could not be written; it is then whole.
bool store(const Source& old, const std::string& text, const CheckRequest& request) {
  try {
    // Another name of the same file may have had its turn.
    if (read_file(old.name) == text) return true;
    WriteGuard guard;
    guard.old_text = old.text;
    write_file(old.name, text, guard);
    return true;
  } catch (const Error& error) {
    request.on_failure(error);
    return false;
  }
}

// The files are read again after the fixes, which a pipe does not allow.
void require_regular_files(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    if (!is_file(path) || is_regular_file(path)) continue;
    throw Error(fmt::format(
        "'{}' is no regular file, so it cannot be fixed: give it as '-' on standard input",
        printable(path)));
  }
}

}  // namespace

FixOutcome fix_files(CheckRequest request, const Preferences& preferences, FixMode mode,
                     FixChoice choice) {
  require_regular_files(request.paths);
  const std::optional<NamedText>& input = request.standard_input;
  FixOutcome outcome;
  if (input && mode == FixMode::Apply) {
    // An editor puts the output in place of its text, so all of it must come back.
    if (input->text.size() > max_input_bytes) {
      throw Error("standard input is over the size limit, so --fix cannot return it");
    }
    outcome.standard_input = input->text;
  }
  SettingsFinder finder(preferences);
  const Project project = read_project(request, finder);
  outcome.report = check_project(project);

  const std::set<const Source*> fixable = sources_to_fix(outcome.report, choice);
  NewTexts new_texts;
  for (const UsedFile& file : project.files) {
    const Source& old = source_of(file.front().input);
    if (fixable.count(&old) == 0) continue;
    const Fixed fixed = fix_file(file, choice);
    if (fixed.count == 0) continue;
    const std::string path = absolute_path(old.name);
    if (mode == FixMode::Diff) {
      // patch refuses links and absolute paths.
      outcome.diff += unified_diff(path_from_working_folder(old.name), old.text, fixed);
    } else if (input && absolute_path(input->name) == path) {
      outcome.standard_input = fixed.text;
    } else if (!store(old, fixed.text, request)) {
      outcome.all_written = false;
      continue;
    }
    outcome.fixed.push_back({old.name, fixed.count});
    new_texts.emplace(path, fixed.text);
  }

  request.on_failure = [](const Error&) {};  // They have been told.
  const Report after =
      new_texts.empty() ? outcome.report : check_project(read_project(request, finder, new_texts));
  outcome.errors_after_fixes = count(after, Severity::Error);
  if (mode == FixMode::Apply) outcome.report = after;
  return outcome;
}

}  // namespace countercheck
