#include "driver/check_files.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "driver/check.hpp"
#include "driver/fix_files.hpp"
#include "driver/folders.hpp"
#include "fix/fix.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/text.hpp"
#include "support/writing.hpp"

namespace countercheck {

namespace {

struct FileToCheck {
  Parsed parsed;
  bool has_file_name;
  bool is_standard_input;
  const Settings* settings;
  bool is_argument = false;
};

class FilesCheck {
 public:
  FilesCheck(const CheckRequest& request, const Preferences& preferences)
      : request_(request), finder_(preferences) {
    outcome_.report = start_report(Target{});
  }

  CheckOutcome run() {
    for (const std::string& path : request_.paths) {
      if (path != "-" && is_folder(path)) {
        add_folder(path);
      } else {
        add_file(path, request_.only_counter_files);
      }
    }
    if (!request_.passes.empty()) {
      files_.push_back(
          {list_of_options(request_.passes), false, false, &finder_.for_working_folder(), true});
    }
    require_architectures();
    if (request_.fix != FixMode::None) fix_all();
    excuse_unplaced_lists();
    const std::set<std::string> used_lists = lists_of_scripts();
    std::vector<FileReport> job_files;
    SharedWork shared;
    for (FileToCheck& file : files_) {
      // A list is judged with the definitions that its script gives it.
      if (std::holds_alternative<CounterList>(file.parsed) &&
          used_lists.count(absolute_path(source_of(file.parsed).name)) > 0) {
        continue;
      }
      Checked checked = check_parsed(std::move(file.parsed), *file.settings, shared);
      job_files.insert(job_files.end(), checked.job_files.begin(), checked.job_files.end());
      add_to_report(outcome_.report, std::move(checked));
    }
    add_job_files(outcome_.report, job_files);
    for (const Settings* settings : distinct_settings()) {
      check_extras(outcome_.report, *settings);
      check_environment(outcome_.report, *settings);
    }
    for (FileReport& file : outcome_.report.files) {
      file.is_named = named_.count(absolute_path(file.source->name)) > 0;
    }
    return std::move(outcome_);
  }

 private:
  void fail_to_read(const std::string& path, const Error& error) {
    request_.on_failure(error);
    outcome_.report.unreadable.push_back(path);
  }

  void add_folder(const std::string& folder) {
    const auto on_failure = [&](const std::string& path, const Error& error) {
      fail_to_read(path, error);
    };
    for (const std::string& path : candidate_files(folder, on_failure)) add_file(path, true);
  }

  // Nothing for a configuration, which is checked by reading it, and for a file that cannot be
  // read.
  std::optional<NamedText> read(const std::string& path) {
    try {
      if (path == "-") return request_.read_standard_input();
      if (request_.fix == FixMode::Apply && is_file(path) && !is_regular_file(path)) {
        throw Error(
            fmt::format("--fix cannot write back to '{}', which is no regular file: give it as '-' "
                        "on standard input",
                        printable(path)));
      }
      if (file_name(path) != configuration_name) return read_named_text(path);
      read_configuration(path);
    } catch (const Error& error) {
      fail_to_read(path, error);
    }
    return std::nullopt;
  }

  void add_file(const std::string& path, bool only_if_for_profiler) {
    // A file may be named, and lie in a named folder too.
    const std::string identity = path == "-" ? path : absolute_path(path);
    if (seen_.count(identity) > 0) return;
    std::optional<NamedText> text = read(path);
    if (!text) return;
    const bool has_file_name = text->has_file_name;
    if (path == "-" && request_.fix == FixMode::Apply) keep_standard_input(text->text);
    std::optional<Input> input =
        only_if_for_profiler ? read_if_for_profiler(*text) : read_input(std::move(*text));
    if (!input) return;
    seen_.insert(identity);
    named_.insert(path == "-" ? absolute_path(input->source.name) : identity);
    const Settings& settings = finder_.for_file(input->source.name);
    files_.push_back(
        {parse_input(std::move(*input), &referenced_), has_file_name, path == "-", &settings});
  }

  // An editor puts the output in place of its text, so all of it must come back.
  void keep_standard_input(const std::string& text) {
    if (text.size() > max_input_bytes) {
      throw Error("standard input is over the size limit, so --fix cannot return it");
    }
    outcome_.standard_input = text;
  }

  std::vector<const Settings*> distinct_settings() const {
    std::vector<const Settings*> all;
    for (const FileToCheck& file : files_) {
      if (std::find(all.begin(), all.end(), file.settings) == all.end()) {
        all.push_back(file.settings);
      }
    }
    return all;
  }

  void require_architectures() const {
    std::vector<const Parsed*> inputs;
    inputs.reserve(files_.size());
    for (const FileToCheck& file : files_) inputs.push_back(&file.parsed);
    const std::vector<DocumentPtr> documents = documents_among(inputs);
    for (const Settings* settings : distinct_settings()) {
      require_known_architectures(*settings->target, documents);
    }
  }

  std::set<std::string> lists_of_scripts() const {
    std::set<std::string> paths;
    for (const FileToCheck& file : files_) {
      const auto* script = std::get_if<CounterList>(&file.parsed);
      if (script == nullptr) continue;
      for (const CounterList* list : job_lists(*script)) {
        paths.insert(absolute_path(list->input->source.name));
      }
    }
    return paths;
  }

  // A script may give a list of this name with definitions, in a folder that we cannot know.
  void excuse_unplaced_lists() {
    std::set<std::string> names;
    for (const FileToCheck& file : files_) {
      if (const auto* script = std::get_if<CounterList>(&file.parsed)) {
        names.insert(script->unplaced_lists.begin(), script->unplaced_lists.end());
      }
    }
    for (FileToCheck& file : files_) {
      auto* list = std::get_if<CounterList>(&file.parsed);
      if (list == nullptr || names.count(file_name(list->input->source.name)) == 0) continue;
      for (Job& job : list->jobs) job.has_unknown_definitions = true;
    }
  }

  void fix_all() {
    std::vector<TextToFix> texts;
    for (const FileToCheck& file : files_) {
      if (!file.is_argument) texts.push_back({text_of(file), file.settings});
    }
    const std::vector<Fixed> fixed = settle_fixes(texts);
    NewTexts stored;
    // The argument, if there is one, comes last.
    for (std::size_t i = 0; i < texts.size(); ++i) take_fixes(files_[i], fixed[i], stored);
    if (!stored.empty()) read_again(stored);
  }

  static NamedText text_of(const FileToCheck& file) {
    const Source& source = source_of(file.parsed);
    return {source.name, source.text, file.has_file_name};
  }

  void take_fixes(FileToCheck& file, const Fixed& fixed, NewTexts& stored) {
    if (request_.fix == FixMode::Diff) outcome_.errors_after_fixes += fixed.errors_left;
    if (fixed.count == 0) return;
    NamedText text = text_of(file);
    if (request_.fix == FixMode::Diff) {
      outcome_.diff += unified_diff(text.name, text.text, fixed);
    } else if (!store(file, fixed.text)) {
      return;
    }
    outcome_.fixed.push_back({text.name, fixed.count});
    if (request_.fix == FixMode::Diff) return;
    text.text = stored[absolute_path(text.name)] = fixed.text;
    file.parsed = parse_input(read_input(std::move(text)));
  }

  // The settings and the jobs hold other files as they were before.
  void read_again(const NewTexts& stored) {
    referenced_ = {};
    for (FileToCheck& file : files_) {
      const auto [settings, is_new] = settings_after_fixes_.try_emplace(file.settings);
      if (is_new) settings->second = with_new_texts(*file.settings, stored);
      file.settings = &settings->second;
      if (file.is_argument || !std::holds_alternative<CounterList>(file.parsed)) continue;
      file.parsed = parse_input(read_input(text_of(file)), &referenced_);
    }
  }

  // False if the file could not be written; it is then whole, and is checked as it is.
  bool store(const FileToCheck& file, const std::string& text) {
    if (file.is_standard_input) {
      outcome_.standard_input = text;
      return true;
    }
    try {
      const Source& source = source_of(file.parsed);
      // Another name of the same file may have had its turn.
      if (file.has_file_name && read_file(source.name) == text) return true;
      WriteGuard guard;
      guard.old_text = source.text;
      write_file(source.name, text, guard);
      return true;
    } catch (const Error& error) {
      request_.on_failure(error);
      outcome_.all_written = false;
      return false;
    }
  }

  const CheckRequest& request_;
  SettingsFinder finder_;
  std::map<const Settings*, Settings> settings_after_fixes_;
  ReferencedFiles referenced_;
  std::vector<FileToCheck> files_;
  std::set<std::string> seen_;
  std::set<std::string> named_;  // The same, with standard input under the name that it is given.
  CheckOutcome outcome_;
};

}  // namespace

CheckOutcome check_files(const CheckRequest& request, const Preferences& preferences) {
  if (std::count(request.paths.begin(), request.paths.end(), "-") > 1) {
    throw Error("standard input can be checked only once");
  }
  return FilesCheck(request, preferences).run();
}

}  // namespace countercheck
