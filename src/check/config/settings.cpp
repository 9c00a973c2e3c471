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

std::vector<std::shared_ptr<const Target>> all_targets(const Settings& settings) {
  std::vector<std::shared_ptr<const Target>> targets = settings.other_targets;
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

// Paths are made absolute, since each configuration spells them from its own folder.
SettingsFinder::Content::Content(const TargetOptions& options, Severities configured)
    : architectures(options.architectures),
      gpus(options.gpus),
      releases(options.releases),
      extra_files(options.extra_files),
      table(options.table.empty() ? "" : absolute_path(options.table)),
      standalone(options.standalone),
      severities(std::move(configured)) {
  for (std::string& path : extra_files) path = absolute_path(path);
}

bool SettingsFinder::Content::operator<(const Content& other) const {
  const auto fields = [](const Content& of) {
    return std::tie(of.architectures, of.gpus, of.releases, of.extra_files, of.table, of.standalone,
                    of.severities);
  };
  return fields(*this) < fields(other);
}

const Settings& SettingsFinder::for_file(const std::string& path) {
  return settings_for(absolute_path(parent_folder(path)), file_name(path));
}

const Settings& SettingsFinder::for_working_folder() {
  return settings_for(absolute_path("."), {});
}

const Settings& SettingsFinder::settings_for(const std::string& folder, const std::string& name) {
  const std::string path = stated_.configuration.isolated       ? ""
                           : stated_.configuration.path.empty() ? find_configuration(folder)
                                                                : stated_.configuration.path;
  std::vector<const ConfigurationLayer*> layers;
  if (!path.empty()) {
    if (configurations_.count(path) == 0) {
      stated_.log(LogLevel::Info, "using the configuration " + printable(path));
      configurations_.emplace(path, read_configuration(path));
    }
    const Configuration& configuration = configurations_.at(path);
    const bool inside = starts_with(folder + "/", configuration.folder + "/");
    const std::string relative =
        name.empty() ? "" : folder.substr(inside ? configuration.folder.size() : 0) + "/" + name;
    for (const ConfigurationLayer& layer : configuration.layers) {
      if (applies_to(layer, relative)) layers.push_back(&layer);
    }
  }
  if (const auto known = by_layers_.find(layers); known != by_layers_.end()) return *known->second;

  Settings settings;
  TargetOptions options;
  for (const ConfigurationLayer* layer : layers) {
    if (layer->clears_architectures) options.architectures.clear();
    if (layer->clears_extras) options.extra_files.clear();
    lay_over(options, layer->target);
    options.standalone = layer->standalone.value_or(options.standalone);
    for (const auto& [rule, severity] : layer->severities) settings.severities[rule] = severity;
  }
  for (const auto& [rule, severity] : stated_severities_) settings.severities[rule] = severity;
  settings.log = stated_.log;
  lay_over(options, stated_.target);
  options.standalone |= stated_.target.standalone;
  options.agent = stated_.target.agent;
  options.devices = stated_.target.devices;
  options.search = stated_.target.search;
  const Content content(options, settings.severities);
  if (const auto alike = by_content_.find(content); alike != by_content_.end()) {
    alike->second.files.push_back(path);
    return *(by_layers_[layers] = &alike->second);
  }
  try {
    for (Target& target : count_ == TargetCount::Every
                              ? make_targets(options, stated_.log)
                              : std::vector{make_target(options, stated_.log)}) {
      if (stated_.adjust) stated_.adjust(target);
      if (settings.target) settings.other_targets.push_back(settings.target);
      settings.target = std::make_shared<const Target>(std::move(target));
    }
  } catch (const Error& error) {
    if (layers.empty()) throw;
    throw Error(std::string(error.what()) + "\nthe configuration in use is " + printable(path));
  }
  settings.files = options.extra_files;
  settings.files.insert(settings.files.end(), options.gpus.begin(), options.gpus.end());
  settings.files.push_back(path);
  if (const TableFile* table = settings.target->table.file()) {
    settings.files.push_back(table->path);
  }
  return *(by_layers_[layers] = &by_content_.emplace(content, std::move(settings)).first->second);
}

void adjust_targets(Settings& settings, const std::function<void(Target&)>& adjust) {
  const auto adjusted = [&](Target target) {
    adjust(target);
    return std::make_shared<const Target>(std::move(target));
  };
  settings.target = adjusted(*settings.target);
  for (auto& other : settings.other_targets) other = adjusted(*other);
}

Settings with_hardware_of(const Settings& lender, Settings settings) {
  const auto software = all_targets(settings);
  settings.other_targets.clear();
  for (const auto& machine : all_targets(lender)) {
    // Its other releases have the same GPUs again.
    if (machine->release.name != lender.target->release.name) continue;
    for (const auto& one : software) {
      Target target = *one;
      target.architectures = machine->architectures;
      target.gpus = machine->gpus;
      settings.other_targets.push_back(std::make_shared<const Target>(std::move(target)));
    }
  }
  settings.target = settings.other_targets.back();
  settings.other_targets.pop_back();
  return settings;
}

std::vector<std::string> with_files_of(const Settings& settings, std::vector<std::string> files) {
  files.insert(files.end(), settings.files.begin(), settings.files.end());
  return files;
}

Settings settings_for_command(const Preferences& preferences) {
  Settings settings = SettingsFinder(preferences, TargetCount::Last).for_working_folder();
  require_known_architectures(*settings.target);
  return settings;
}

}  // namespace countercheck
