#include "check/config/settings.hpp"

#include <tuple>

#include "base/error.hpp"
#include "base/files.hpp"

namespace countercheck {
namespace {

// The hardware is one choice and the table another: a GPU from above replaces an architecture from
// below, and a release replaces a table.
void lay_over(TargetOptions& lower, const TargetOptions& upper) {
  if (!upper.architectures.empty() || !upper.gpus.empty()) {
    lower.architectures = upper.architectures;
    lower.gpus = upper.gpus;
  }
  if (!upper.releases.empty() || !upper.table.empty()) {
    lower.releases = upper.releases;
    lower.table = upper.table;
  }
  if (!upper.extra_files.empty()) lower.extra_files = upper.extra_files;
}

}  // namespace

Targets all_targets(const Settings& settings) {
  Targets targets = settings.other_targets;
  targets.push_back(settings.target);
  return targets;
}

SettingsFinder::SettingsFinder(Preferences preferences, TargetCount count)
    : stated_(std::move(preferences)), count_(count), stated_severities_(stated_.severities) {
  for (const std::string& list : stated_.ignored_rules) {
    for (const auto id : split(list, ", ")) {
      const Rule rule = require_rule(id);
      if (ends_the_check(rule)) throw Error(quote(id) + " ends the check, so it cannot be ignored");
      stated_severities_[rule] = std::nullopt;
    }
  }
}

const Settings& SettingsFinder::for_file(const std::string& path, const std::string& release) {
  const bool is_stated = !stated_.target.releases.empty() || !stated_.target.table.empty();
  return settings_of(layers_for(absolute_path(parent_folder(path)), file_name(path)),
                     is_stated ? "" : release);
}

bool SettingsFinder::excludes(const std::string& path) {
  const std::string folder = absolute_path(parent_folder(path));
  const std::string whole = path_in(folder, file_name(path));
  const auto matches = [&](const std::vector<std::string>& patterns, const std::string& base) {
    return !patterns.empty() &&
           matches_any(patterns, whole.substr(starts_with(whole, base + "/") ? base.size() : 0));
  };
  if (!stated_.excluded.empty() && matches(stated_.excluded, absolute_path("."))) return true;
  // A folder that is left out may have a configuration of its own.
  for (std::string above = folder;;) {
    const std::string& found = configuration_above(above);
    if (found.empty()) return false;
    const Configuration& configuration = configurations_.at(found);
    if (matches(configuration.excluded, configuration.folder)) return true;
    if (!stated_.configuration.path.empty() || configuration.folder == "/") return false;
    above = parent_folder(configuration.folder);
  }
}

// Empty if there is none.
const std::string& SettingsFinder::configuration_above(const std::string& folder) {
  if (const auto known = paths_by_folder_.find(folder); known != paths_by_folder_.end()) {
    return known->second;
  }
  const ConfigurationChoice& choice = stated_.configuration;
  std::string path;
  if (!choice.isolated) path = choice.path.empty() ? find_configuration(folder) : choice.path;
  if (!path.empty() && configurations_.count(path) == 0) {
    stated_.log(LogLevel::Info, "using the configuration " + printable(path));
    configurations_.emplace(path, read_configuration(path));
  }
  return paths_by_folder_[folder] = path;
}

const Settings& SettingsFinder::for_working_folder() {
  return settings_of(layers_for(absolute_path("."), {}));
}

Severities SettingsFinder::severities_for(const std::string& path) {
  return severities_of(layers_for(absolute_path(parent_folder(path)), file_name(path)));
}

SettingsFinder::Layers SettingsFinder::layers_for(const std::string& folder,
                                                  const std::string& name) {
  Layers found{configuration_above(folder), {}};
  if (found.path.empty()) return found;
  const Configuration& configuration = configurations_.at(found.path);
  const bool inside = starts_with(folder + "/", configuration.folder + "/");
  const std::string relative =
      name.empty() ? "" : folder.substr(inside ? configuration.folder.size() : 0) + "/" + name;
  for (const ConfigurationLayer& layer : configuration.layers) {
    if (applies_to(layer, relative)) found.layers.push_back(&layer);
  }
  return found;
}

Severities SettingsFinder::severities_of(const Layers& found) const {
  Severities severities;
  for (const ConfigurationLayer* layer : found.layers) {
    for (const auto& [rule, severity] : layer->severities) severities[rule] = severity;
  }
  for (const auto& [rule, severity] : stated_severities_) severities[rule] = severity;
  return severities;
}

TargetOptions SettingsFinder::options_of(const Layers& found) const {
  TargetOptions options;
  for (const ConfigurationLayer* layer : found.layers) {
    if (layer->clears_architectures) options.architectures.clear();
    if (layer->clears_extras) options.extra_files.clear();
    lay_over(options, layer->target);
    options.standalone = layer->standalone.value_or(options.standalone);
  }
  lay_over(options, stated_.target);
  options.standalone |= stated_.target.standalone;
  options.agent = stated_.target.agent;
  options.devices = stated_.target.devices;
  options.search = stated_.target.search;
  return options;
}

const Settings& SettingsFinder::settings_of(const Layers& found, const std::string& release) {
  if (const auto known = by_layers_.find({found.layers, release}); known != by_layers_.end()) {
    return known->second;
  }
  TargetOptions options = options_of(found);
  if (!release.empty()) {
    options.releases = {release};
    options.table.clear();
  }
  Settings settings;
  settings.severities = severities_of(found);
  settings.log = stated_.log;
  try {
    for (Target& target : count_ == TargetCount::Every
                              ? make_targets(options, stated_.log)
                              : std::vector{make_target(options, stated_.log)}) {
      if (stated_.adjust) stated_.adjust(target);
      if (settings.target) settings.other_targets.push_back(settings.target);
      settings.target = std::make_shared<const Target>(std::move(target));
    }
  } catch (const Error& error) {
    if (found.layers.empty()) throw;
    throw Error(std::string(error.what()) + "\nthe configuration in use is " +
                printable(found.path));
  }
  settings.is_target_stated = !settings.target->architectures.empty() ||
                              !options.releases.empty() || !options.table.empty();
  settings.files = options.extra_files;
  settings.files.insert(settings.files.end(), options.gpus.begin(), options.gpus.end());
  settings.files.push_back(found.path);
  if (const TableFile* table = settings.target->table.file()) settings.files.push_back(table->path);
  return by_layers_.emplace(std::pair(found.layers, release), std::move(settings)).first->second;
}

void adjust_targets(Settings& settings, const std::function<void(Target&)>& adjust) {
  const auto adjusted = [&](Target target) {
    adjust(target);
    return std::make_shared<const Target>(std::move(target));
  };
  settings.target = adjusted(*settings.target);
  for (auto& other : settings.other_targets) other = adjusted(*other);
}

std::vector<std::string> with_files_of(const Settings& settings, std::vector<std::string> files) {
  files.insert(files.end(), settings.files.begin(), settings.files.end());
  return files;
}

Settings settings_for_command(const Preferences& preferences, TargetCount count) {
  Settings settings = SettingsFinder(preferences, count).for_working_folder();
  require_known_architectures(*settings.target);
  return settings;
}

}  // namespace countercheck
