#include "project/check_together.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "base/files.hpp"
#include "check/spare_text.hpp"

namespace countercheck {
namespace {

/// From the settings that a file came with to those with the new texts.
using RenewedSettings = std::map<const Settings*, Settings>;

Settings with_new_texts(Settings settings, ReferencedFiles& referenced) {
  std::vector<DocumentPtr> extras = settings.target->extras;
  for (DocumentPtr& extra : extras) {
    const std::string& path = extra->source.name;
    if (referenced.is_replaced(path)) extra = referenced.definitions_in(path);
  }
  adjust_targets(settings, [&](Target& target) {
    target.extras = extras;
    const TableFile* file = target.table.file();
    if (file == nullptr || !referenced.is_replaced(file->path)) return;
    // A text that cannot be read has its own error, and would make every name unknown.
    DocumentPtr table = referenced.definitions_in(file->path);
    if (!table->counters.empty()) target.table = Table(std::move(table));
  });
  return settings;
}

// The files then point into the result.
RenewedSettings pass_on_new_texts(std::vector<FileToCheck>& files) {
  RenewedSettings renewed;
  ReferencedFiles referenced;
  bool has_new_text = false;
  for (const FileToCheck& file : files) {
    if (!file.has_new_text) continue;
    const Source& source = source_of(file.parsed);
    referenced.replace_text(source.name, source.text);
    has_new_text = true;
  }
  if (!has_new_text) return renewed;
  const auto renew = [&](const Settings*& settings) {
    const auto [entry, is_new] = renewed.try_emplace(settings);
    if (is_new) entry->second = with_new_texts(*settings, referenced);
    settings = &entry->second;
  };
  for (FileToCheck& file : files) {
    renew(file.settings);
    for (const Settings*& other : file.other_settings) renew(other);
    if (file.given_as != GivenAs::Arguments && std::holds_alternative<CounterList>(file.parsed)) {
      file.parsed = parse_input(read_input(text_of(file)), &referenced);
    }
  }
  return renewed;
}

std::set<std::string> lists_of_scripts(const std::vector<FileToCheck>& files) {
  std::set<std::string> paths;
  for (const FileToCheck& file : files) {
    const auto* script = std::get_if<CounterList>(&file.parsed);
    if (script == nullptr) continue;
    for (const CounterList* list : job_lists(*script)) {
      paths.insert(absolute_path(list->input->source.name));
    }
  }
  return paths;
}

// A script may give a list of this name with definitions, in a folder that we cannot know.
void excuse_unplaced_lists(std::vector<FileToCheck>& files) {
  std::map<std::string, std::string> scripts;  // By the name of the list.
  for (const FileToCheck& file : files) {
    const auto* script = std::get_if<CounterList>(&file.parsed);
    if (script == nullptr) continue;
    for (const std::string& name : script->unplaced_lists) {
      scripts.emplace(name, script->input->source.name);
    }
  }
  for (FileToCheck& file : files) {
    auto* list = std::get_if<CounterList>(&file.parsed);
    if (list == nullptr) continue;
    const auto script = scripts.find(file_name(list->input->source.name));
    if (script == scripts.end()) continue;
    for (Job& job : list->jobs) job.possible_script = script->second;
  }
}

bool names_hardware(const Settings* settings) { return !settings->target->architectures.empty(); }

class JointCheck {
 public:
  explicit JointCheck(std::vector<FileToCheck> files) : files_(std::move(files)) {
    paths_.reserve(files_.size());
    for (const FileToCheck& file : files_) {
      paths_.push_back(absolute_path(source_of(file.parsed).name));
      by_path_.emplace(paths_.back(), &file);
      named_with_[file.settings].insert(paths_.back());
    }
  }

  Report run() {
    const std::set<std::string> used_lists = lists_of_scripts(files_);
    for (std::size_t i = 0; i < files_.size(); ++i) {
      // A list is judged with the definitions that its script gives it.
      const bool is_list = std::holds_alternative<CounterList>(files_[i].parsed);
      if (!is_list || used_lists.count(paths_[i]) == 0) check_named(files_[i]);
    }
    const std::vector<const Settings*> all_settings = distinct_settings(files_);
    for (const Settings* settings : all_settings) add_files_of(*settings);
    add_uses_of_files(report_, uses_);
    keep_needed_duplicates(report_, uses_);
    for (const Settings* settings : all_settings) check_environment(report_, *settings);
    return std::move(report_);
  }

 private:
  // Those of each of its names; none if it is not named.
  std::vector<const Settings*> settings_of(const Source& source) const {
    const auto named = by_path_.find(absolute_path(source.name));
    if (named == by_path_.end()) return {};
    std::vector<const Settings*> all{named->second->settings};
    all.insert(all.end(), named->second->other_settings.begin(),
               named->second->other_settings.end());
    return all;
  }

  void add_uses(std::vector<FileReport> uses) {
    std::move(uses.begin(), uses.end(), std::back_inserter(uses_));
  }

  void check_again(const Parsed& parsed, const Settings& settings) {
    Checked checked = check_parsed(parsed, settings, shared_);
    add_targets_of(report_, checked);
    checked.job_files.push_back(std::move(checked.file));
    add_uses(std::move(checked.job_files));
  }

  // Slots are counted only for a GPU, so a script without one must not hide that of its list.
  void judge_on_own_hardware(const CounterList& list, const Settings& of_script,
                             FileReport& verdict) {
    const std::vector<const Settings*> own = settings_of(list.input->source);
    const auto lender = std::find_if(own.begin(), own.end(), names_hardware);
    if (lender == own.end()) return;
    const auto [entry, is_new] = with_hardware_.try_emplace({*lender, &of_script});
    if (is_new) entry->second = with_hardware_of(**lender, of_script);
    Checked checked = check_parsed(list, entry->second, shared_);
    add_targets_of(report_, checked);
    verdict = std::move(checked.file);
  }

  void check_named(FileToCheck& file) {
    Checked checked = check_parsed(std::move(file.parsed), *file.settings, shared_);
    const Parsed parsed = std::move(checked.input);
    std::vector<FileReport> uses = std::move(checked.job_files);
    add_to_report(report_, std::move(checked));
    const auto* script = std::get_if<CounterList>(&parsed);
    if (script != nullptr && !names_hardware(file.settings)) {
      const std::vector<const CounterList*> lists = job_lists(*script);
      for (std::size_t i = 0; i < lists.size(); ++i) {
        judge_on_own_hardware(*lists[i], *file.settings, uses[i]);
      }
    }
    add_uses(std::move(uses));
    for (const Settings* other : file.other_settings) check_again(parsed, *other);
  }

  void add_files_of(const Settings& settings) {
    const std::set<std::string>& judged = named_with_[&settings];
    for (FileReport& extra : uses_of_extras(settings, judged)) {
      // An override that turns a rule off for this file would otherwise never take effect.
      if (const auto own = settings_of(*extra.source); !own.empty()) {
        apply_severities(extra.diagnostics, own.front()->severities);
      }
      // It was judged against the table that a standalone file replaces.
      if (settings.target->standalone) extra.spare.clear();
      uses_.push_back(std::move(extra));
    }
    // Nothing in a table is spare, even if the file's own settings take it for extra counters.
    const TableFile* table = settings.target->table.file();
    if (table == nullptr || judged.count(absolute_path(table->path)) > 0) return;
    FileReport& use = uses_.emplace_back();
    use.source = std::make_shared<const Source>(make_source(table->path, {}));
    use.is_supporting = true;
  }

  std::vector<FileToCheck> files_;
  std::vector<std::string> paths_;  // Absolute, for each file.
  std::map<std::string, const FileToCheck*> by_path_;
  std::map<const Settings*, std::set<std::string>> named_with_;
  std::map<std::pair<const Settings*, const Settings*>, Settings> with_hardware_;
  SharedWork shared_;
  Report report_ = start_report(Target{});
  std::vector<FileReport> uses_;
};

}  // namespace

NamedText text_of(const FileToCheck& file) {
  const Source& source = source_of(file.parsed);
  return {source.name, source.text, file.has_file_name};
}

void set_text(FileToCheck& file, std::string text, ReferencedFiles& referenced) {
  NamedText named{source_of(file.parsed).name, std::move(text), file.has_file_name};
  file.parsed = parse_input(read_input(std::move(named)), &referenced);
  file.has_new_text = true;
}

std::vector<const Settings*> distinct_settings(const std::vector<FileToCheck>& files) {
  std::vector<const Settings*> all;
  std::set<const Settings*> seen;
  for (const FileToCheck& file : files) {
    if (seen.insert(file.settings).second) all.push_back(file.settings);
    for (const Settings* other : file.other_settings) {
      if (seen.insert(other).second) all.push_back(other);
    }
  }
  return all;
}

Report check_together(std::vector<FileToCheck> files) {
  const RenewedSettings renewed = pass_on_new_texts(files);
  excuse_unplaced_lists(files);
  return JointCheck(std::move(files)).run();
}

}  // namespace countercheck
