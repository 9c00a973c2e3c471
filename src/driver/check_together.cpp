#include "driver/check_together.hpp"

#include <map>
#include <set>

#include "support/files.hpp"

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
  for (FileToCheck& file : files) {
    const auto [settings, is_new] = renewed.try_emplace(file.settings);
    if (is_new) settings->second = with_new_texts(*file.settings, referenced);
    file.settings = &settings->second;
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
  std::set<std::string> names;
  for (const FileToCheck& file : files) {
    if (const auto* script = std::get_if<CounterList>(&file.parsed)) {
      names.insert(script->unplaced_lists.begin(), script->unplaced_lists.end());
    }
  }
  for (FileToCheck& file : files) {
    auto* list = std::get_if<CounterList>(&file.parsed);
    if (list == nullptr || names.count(file_name(list->input->source.name)) == 0) continue;
    for (Job& job : list->jobs) job.has_unknown_definitions = true;
  }
}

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
  }
  return all;
}

Report check_together(std::vector<FileToCheck> files) {
  const RenewedSettings renewed = pass_on_new_texts(files);
  excuse_unplaced_lists(files);
  const std::set<std::string> used_lists = lists_of_scripts(files);
  Report report = start_report(Target{});
  std::vector<FileReport> job_files;
  SharedWork shared;
  for (FileToCheck& file : files) {
    // A list is judged with the definitions that its script gives it.
    if (std::holds_alternative<CounterList>(file.parsed) &&
        used_lists.count(absolute_path(source_of(file.parsed).name)) > 0) {
      continue;
    }
    Checked checked = check_parsed(std::move(file.parsed), *file.settings, shared);
    job_files.insert(job_files.end(), checked.job_files.begin(), checked.job_files.end());
    add_to_report(report, std::move(checked));
  }
  add_uses_of_files(report, job_files);
  const std::vector<const Settings*> all_settings = distinct_settings(files);
  check_extras_of_each(report, all_settings);
  for (const Settings* settings : all_settings) check_environment(report, *settings);
  return report;
}

}  // namespace countercheck
