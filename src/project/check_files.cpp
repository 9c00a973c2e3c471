#include "project/check_files.hpp"

#include <algorithm>
#include <map>

#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "check/fix/fix.hpp"
#include "project/check_together.hpp"
#include "project/fix/fix_files.hpp"
#include "project/fix/writing.hpp"
#include "project/folders.hpp"

namespace countercheck {

namespace {

class FilesCheck {
 public:
  FilesCheck(const CheckRequest& request, const Preferences& preferences)
      : request_(request), finder_(preferences) {}

  CheckOutcome run() {
    for (const std::string& path : request_.paths) {
      if (path != "-" && is_folder(path)) {
        add_folder(path);
      } else {
        add_file(path, request_.only_counter_files);
      }
    }
    if (!request_.passes.empty()) {
      files_.push_back({list_of_options(request_.passes), &finder_.for_working_folder(),
                        GivenAs::Arguments, false});
    }
    require_architectures();
    outcome_.report = request_.fix == FixMode::None ? check_together(std::move(files_)) : fix_all();
    outcome_.report.unreadable = std::move(unreadable_);
    for (FileReport& file : outcome_.report.files) {
      file.is_named = places_.count(absolute_path(file.source->name)) > 0;
    }
    return std::move(outcome_);
  }

 private:
  void fail_to_read(const std::string& path, const Error& error) {
    request_.on_failure(error);
    unreadable_.push_back(path);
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
    std::string identity = path == "-" ? "" : absolute_path(path);
    if (const auto known = places_.find(identity); known != places_.end()) {
      return add_other_settings(files_[known->second], &finder_.for_file(path));
    }
    std::optional<NamedText> text = read(path);
    if (!text) return;
    const bool has_file_name = text->has_file_name;
    if (path == "-" && request_.fix == FixMode::Apply) keep_standard_input(text->text);
    std::optional<Input> input =
        only_if_for_profiler ? read_if_for_profiler(*text) : read_input(std::move(*text));
    if (!input) return;
    if (path == "-") identity = absolute_path(input->source.name);
    const Settings& settings = finder_.for_file(input->source.name);
    FileToCheck file{parse_input(std::move(*input), &referenced_), &settings};
    file.given_as = path == "-" ? GivenAs::StandardInput : GivenAs::Path;
    file.has_file_name = has_file_name;
    file.has_new_text = path == "-" && has_file_name;
    const auto [place, is_new] = places_.emplace(std::move(identity), files_.size());
    if (is_new) return files_.push_back(std::move(file));
    // Standard input takes the place of the file that it is named after.
    FileToCheck& known = files_[place->second];
    add_other_settings(file, known.settings);
    for (const Settings* other : known.other_settings) add_other_settings(file, other);
    known = std::move(file);
  }

  static void add_other_settings(FileToCheck& file, const Settings* settings) {
    auto& others = file.other_settings;
    if (settings != file.settings && std::count(others.begin(), others.end(), settings) == 0) {
      others.push_back(settings);
    }
  }

  // An editor puts the output in place of its text, so all of it must come back.
  void keep_standard_input(const std::string& text) {
    if (text.size() > max_input_bytes) {
      throw Error("standard input is over the size limit, so --fix cannot return it");
    }
    outcome_.standard_input = text;
  }

  void require_architectures() const {
    std::vector<const Parsed*> inputs;
    inputs.reserve(files_.size());
    for (const FileToCheck& file : files_) inputs.push_back(&file.parsed);
    const std::vector<DocumentPtr> documents = documents_among(inputs);
    for (const Settings* settings : distinct_settings(files_)) {
      require_known_architectures(*settings->target, documents);
    }
  }

  // Gives the report on the files as they are afterwards.
  Report fix_all() {
    FixedFiles fixed = settle_fixes(files_);
    if (request_.fix == FixMode::Diff) outcome_.errors_after_fixes = fixed.errors_left;
    for (std::size_t i = 0; i < files_.size(); ++i) take_fixes(files_[i], fixed.texts[i]);
    const bool has_changed = request_.fix == FixMode::Apply && !outcome_.fixed.empty();
    return has_changed ? check_together(std::move(files_)) : std::move(fixed.before);
  }

  void take_fixes(FileToCheck& file, const Fixed& fixed) {
    if (fixed.count == 0) return;
    const NamedText old = text_of(file);
    if (request_.fix == FixMode::Diff) {
      // patch refuses links and absolute paths.
      outcome_.diff += unified_diff(path_from_working_folder(old.name), old.text, fixed);
    } else if (store(file, fixed.text)) {
      set_text(file, fixed.text, referenced_);
    } else {
      return;
    }
    outcome_.fixed.push_back({old.name, fixed.count});
  }

  // False if the file could not be written; it is then whole, and is checked as it is.
  bool store(const FileToCheck& file, const std::string& text) {
    if (file.given_as == GivenAs::StandardInput) {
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
  ReferencedFiles referenced_;
  std::vector<FileToCheck> files_;
  std::map<std::string, std::size_t> places_;  // In `files_`, by absolute path.
  std::vector<std::string> unreadable_;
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
