#include "project/uses.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/files.hpp"
#include "check/definition_files.hpp"

namespace countercheck {
namespace {

const std::string& name_of(const Use& use) { return source_of(use.input).name; }

// The script's `extra-counters` stand for its -E.
Settings with_extras_of(const Settings& script, Settings settings) {
  if (script.target->extras.empty() || script.target == settings.target) return settings;
  adjust_targets(settings, [&](Target& target) {
    for (const DocumentPtr& extra : script.target->extras) {
      if (!place_among_extras(target, *extra)) target.extras.push_back(extra);
    }
  });
  return settings;
}

Settings for_command(const Job& command, Settings settings) {
  if (command.is_own_run) settings.purpose = Purpose::Run;
  return settings;
}

class UseFinder {
 public:
  UseFinder(SettingsFinder& finder, ReferencedFiles& referenced)
      : finder_(finder), referenced_(referenced) {}

  std::vector<UsedFile> run(std::vector<Parsed> named) {
    std::sort(named.begin(), named.end(), [](const Parsed& a, const Parsed& b) {
      return source_of(a).name < source_of(b).name;
    });
    for (const Parsed& input : named) named_.emplace(absolute_path(source_of(input).name), &input);
    // What scripts make of a file decides what its own use is.
    for (const Parsed& input : named) {
      if (const auto* script = std::get_if<CounterList>(&input)) add_lists_of(*script);
    }
    for (const Parsed& input : named) add_own_use(input);
    add_extras_of_settings();
    return sorted_files();
  }

 private:
  const Settings& settings_of(const Source& source, const std::string& release = {}) {
    const Settings& stored = finder_.for_file(source.name, release);
    const auto [entry, is_new] = settings_.try_emplace(&stored, stored);
    if (!is_new) return entry->second;
    in_order_.push_back(&entry->second);
    adjust_targets(entry->second, [&](Target& target) { take_new_texts(target); });
    return entry->second;
  }

  void take_new_texts(Target& target) {
    for (DocumentPtr& extra : target.extras) {
      const std::string& path = extra->source.name;
      if (referenced_.is_replaced(path)) extra = referenced_.definitions_in(path);
    }
    const TableFile* file = target.table.file();
    if (file == nullptr || !referenced_.is_replaced(file->path)) return;
    // A text that cannot be read has its own error, and would make every name unknown.
    DocumentPtr table = referenced_.definitions_in(file->path);
    if (!table->counters.empty()) target.table = Table(std::move(table));
  }

  void add(Use use) {
    if (const auto* list = std::get_if<CounterList>(&use.input)) {
      const CounterList own =
          use.command ? as_run_by(*use.command, *list) : commands_with_release(*list, use.release);
      for (const Job& job : own.jobs) {
        if (job.definitions && !job.written_definitions) {
          add_extra(job.definitions, for_command(job, use.settings));
        }
      }
    }
    if (use.command) use.settings = for_command(*use.command, use.settings);
    if (!use.is_own) {
      // A file's own configuration has the last word on its rules, wherever it is used.
      for (const auto& [rule, severity] : finder_.severities_for(name_of(use))) {
        use.settings.severities[rule] = severity;
      }
    }
    const std::string path = absolute_path(name_of(use));
    files_[path].push_back(std::move(use));
  }

  void add_extra(const DocumentPtr& document, const Settings& settings) {
    if (known_extras_.emplace(document, settings.target).second) {
      add({document, settings, FileRole::Extra});
    }
  }

  void add_lists_of(const CounterList& script) {
    for (const Job& command : script.jobs) {
      if (!command.list || command.written_list) continue;
      const Settings& of_script = settings_of(script.input->source, command.release);
      const auto how =
          std::tuple(command.list.get(), &of_script, command.definitions.get(),
                     command.has_unknown_definitions,
                     command.is_incomplete || collects_something(command), command.is_own_run);
      if (known_runs_.insert(how).second) add_run(command, of_script);
    }
  }

  void add_run(const Job& command, const Settings& of_script) {
    const Source& source = command.list->input->source;
    // A list keeps the release of its own configuration.
    const auto settings_of_list = [&](const Source& list) -> const Settings& {
      const Settings& own = settings_of(list);
      return own.target->release.is_stated ? own : settings_of(list, command.release);
    };
    const Settings& of_list = settings_of_list(source);
    bool has_own_use = false;
    // Definitions that cannot be read are no reason to pass a name that the list alone fails on.
    Job readable = command;
    readable.has_unknown_definitions = false;
    const auto [first, last] = named_.equal_range(absolute_path(source.name));
    for (auto named = first; named != last; ++named) {
      if (!std::holds_alternative<CounterList>(*named->second)) continue;
      const Settings& own = settings_of_list(source_of(*named->second));
      Use use{*named->second, with_extras_of(of_script, own), FileRole::Unknown, readable};
      use.is_own = true;
      add(std::move(use));
      run_by_scripts_.insert(named->second);
      has_own_use |= &own == &of_list;
    }
    if (!has_own_use && (of_list.is_target_stated || !of_script.is_target_stated)) {
      add({*command.list, with_extras_of(of_script, of_list), FileRole::Unknown, command});
    }
    if (of_script.is_target_stated && &of_script != &of_list) {
      add({*command.list, of_script, FileRole::Unknown, command});
    }
  }

  void add_own_use(const Parsed& input) {
    if (run_by_scripts_.count(&input) > 0) return;
    if (const auto* list = std::get_if<CounterList>(&input)) {
      for (const std::string& release : releases_of(*list)) {
        add({input, settings_of(source_of(input), release), FileRole::Unknown, {}, true, release});
      }
      return;
    }
    const Document& document = *std::get<DocumentPtr>(input);
    Use use{input, settings_of(document.source)};
    use.is_own = true;
    use.role = role_in(use.settings, document);
    if (const auto place = place_among_extras(*use.settings.target, document)) {
      known_extras_.emplace(use.settings.target->extras[*place], use.settings.target);
    }
    add(std::move(use));
  }

  void add_extras_of_settings() {
    for (const Settings* settings : in_order_) {
      for (const DocumentPtr& extra : settings->target->extras) add_extra(extra, *settings);
    }
  }

  std::vector<UsedFile> sorted_files() {
    const auto comes_first = [](const Use& a, const Use& b) {
      return a.is_own != b.is_own ? a.is_own : name_of(a) < name_of(b);
    };
    std::vector<UsedFile> files;
    for (auto& [path, uses] : files_) {
      std::stable_sort(uses.begin(), uses.end(), comes_first);
      // Only a file whose role no one states is taken for a table by its size.
      const bool is_extra = std::any_of(uses.begin(), uses.end(),
                                        [](const Use& use) { return use.role == FileRole::Extra; });
      for (Use& use : uses) {
        if (is_extra && use.role == FileRole::Unknown) use.role = FileRole::Extra;
      }
      files.push_back(std::move(uses));
    }
    std::sort(files.begin(), files.end(), [&](const UsedFile& a, const UsedFile& b) {
      return comes_first(a.front(), b.front());
    });
    return files;
  }

  SettingsFinder& finder_;
  ReferencedFiles& referenced_;
  std::multimap<std::string, const Parsed*> named_;  // By absolute path, as is the next.
  std::map<std::string, UsedFile> files_;
  std::map<const Settings*, Settings> settings_;  // With the texts that stand in for files.
  std::vector<const Settings*> in_order_;
  std::set<const Parsed*> run_by_scripts_;
  // Many commands use one file alike, and once is enough.
  std::set<std::pair<DocumentPtr, std::shared_ptr<const Target>>> known_extras_;
  std::set<std::tuple<const CounterList*, const Settings*, const Document*, bool, bool, bool>>
      known_runs_;
};

}  // namespace

Parsed parse_input(Input input, ReferencedFiles& referenced) {
  if (is_list(input.kind)) return read_counter_list(std::move(input), &referenced);
  return read_document(std::move(input));
}

const Source& source_of(const Parsed& parsed) {
  if (const auto* list = std::get_if<CounterList>(&parsed)) return list->input->source;
  return std::get<DocumentPtr>(parsed)->source;
}

std::vector<UsedFile> find_uses(std::vector<Parsed> named, SettingsFinder& finder,
                                ReferencedFiles& referenced) {
  return UseFinder(finder, referenced).run(std::move(named));
}

}  // namespace countercheck
