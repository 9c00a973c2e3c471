#include "project/check_files.hpp"

#include <algorithm>
#include <set>

#include "base/files.hpp"
#include "project/check_uses.hpp"
#include "project/folders.hpp"

namespace countercheck {
namespace {

/// Which of the files that it is given a check takes.
enum class Choice : std::uint8_t { All, OnlyCounterFiles };

class ProjectReader {
 public:
  ProjectReader(const CheckRequest& request, const NewTexts& new_texts)
      : request_(request), new_texts_(new_texts) {
    for (const auto& [path, text] : new_texts) referenced_.replace_text(path, text);
  }

  Project run(SettingsFinder& finder) {
    const Choice choice = request_.only_counter_files ? Choice::OnlyCounterFiles : Choice::All;
    const auto is_left_out = [&](const std::string& path) {
      return request_.only_counter_files && finder.excludes(path);
    };
    if (request_.standard_input && !is_left_out(request_.standard_input->name)) {
      add_standard_input(*request_.standard_input, choice);
    }
    // A file that is named is checked, even if its folder would pass over it.
    std::set<std::string> paths(request_.paths.begin(), request_.paths.end());
    for (const std::string& path : paths) {
      if (!is_folder(path) && !is_left_out(path)) add_file(path, choice);
    }
    for (const std::string& path : paths) {
      if (is_folder(path)) add_folder(path, finder);
    }
    if (!request_.passes.empty()) named_.emplace_back(list_of_options(request_.passes));
    return {find_uses(std::move(named_), finder, referenced_), std::move(unreadable_)};
  }

 private:
  void fail_to_read(const std::string& path, const Error& error) {
    request_.on_failure(error);
    unreadable_.push_back(path);
  }

  void add_folder(const std::string& folder, SettingsFinder& finder) {
    // A folder that is named is checked, as a file is.
    const bool is_named_despite = finder.excludes(absolute_path(folder));
    const auto is_excluded = [&](const std::string& path) {
      return !is_named_despite && finder.excludes(path);
    };
    const auto on_failure = [&](const std::string& path, const Error& error) {
      fail_to_read(path, error);
    };
    for (const std::string& path : candidate_files(folder, is_excluded, on_failure)) {
      add_file(path, Choice::OnlyCounterFiles);
    }
  }

  void add_standard_input(NamedText text, Choice choice) {
    if (text.has_file_name) {
      standard_input_path_ = absolute_path(text.name);
      if (!referenced_.is_replaced(text.name)) referenced_.replace_text(text.name, text.text);
    }
    seen_.insert(entry_of(text.name));
    add_text(std::move(text), choice);
  }

  // A link is another name, which may have another configuration.
  static std::string entry_of(const std::string& path) {
    return path_in(absolute_path(parent_folder(path)), file_name(path));
  }

  void add_file(const std::string& path, Choice choice) {
    if (!seen_.insert(entry_of(path)).second) return;
    try {
      if (file_name(path) == configuration_name) {
        read_configuration(path);  // That is its check.
      } else if (request_.standard_input && absolute_path(path) == standard_input_path_) {
        add_text({path, request_.standard_input->text}, choice);
      } else {
        add_text(read_named_text(path), choice);
      }
    } catch (const Error& error) {
      fail_to_read(path, error);
    }
  }

  void add_text(NamedText text, Choice choice) {
    if (!new_texts_.empty()) {
      const auto replaced = new_texts_.find(absolute_path(text.name));
      if (replaced != new_texts_.end()) text.text = replaced->second;
    }
    std::optional<Input> input = choice == Choice::OnlyCounterFiles ? read_if_for_profiler(text)
                                                                    : read_input(std::move(text));
    if (input) named_.push_back(parse_input(std::move(*input), referenced_));
  }

  const CheckRequest& request_;
  const NewTexts& new_texts_;
  ReferencedFiles referenced_;
  std::string standard_input_path_;
  std::set<std::string> seen_;
  std::vector<Parsed> named_;
  std::vector<std::string> unreadable_;
};

}  // namespace

Project read_project(const CheckRequest& request, SettingsFinder& finder,
                     const NewTexts& new_texts) {
  return ProjectReader(request, new_texts).run(finder);
}

Report check_project(const Project& project) {
  Report report = check_uses(project.files);
  report.unreadable = project.unreadable;
  return report;
}

Report check_files(const CheckRequest& request, const Preferences& preferences) {
  SettingsFinder finder(preferences);
  return check_project(read_project(request, finder));
}

}  // namespace countercheck
