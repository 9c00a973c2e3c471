#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/diagnostics/purpose.hpp"
#include "base/log.hpp"
#include "check/config/configuration.hpp"
#include "check/config/target_options.hpp"
#include "model/catalog/target.hpp"

namespace countercheck {

/// All that decides the verdict on one file.
struct Settings {
  std::shared_ptr<const Target> target;
  Severities severities;
  Purpose purpose = Purpose::StockProfiler;
  Log log{};
  /// For a check or a plan: the further combinations of the GPUs and releases that the user names.
  Targets other_targets{};
  std::vector<std::string> files{};  ///< Those that it was read from.
  bool is_target_stated = false;  ///< A flag or a configuration names a GPU, a release or a table.
};

/// In the order in which the user named them.
Targets all_targets(const Settings& settings);

/// How many of the GPUs and releases that a user names are taken.
enum class TargetCount : std::uint8_t { Last, Every };

/// Which configuration to use: by default, the nearest above each file.
struct ConfigurationChoice {
  std::string path;
  bool isolated = false;  ///< None at all.
};

/// What a user states, on a command line or otherwise.
struct Preferences {
  TargetOptions target;
  ConfigurationChoice configuration;
  std::vector<std::string> ignored_rules;  ///< Each may hold several, with commas.
  Log log;
  Severities severities{};  ///< They outrank the configuration.
  /// Has the last word on each target, for definitions that are in no file.
  std::function<void(Target&)> adjust{};
  std::vector<std::string> excluded{};  ///< Patterns, from the working folder.
};

/// Puts flags over configuration over an installed ROCm. It reads each file once, so make a new one
/// to see changes. Its calls throw Error on a wrong option or configuration.
class SettingsFinder {
 public:
  explicit SettingsFinder(Preferences preferences, TargetCount count = TargetCount::Every);

  /// The file need not exist. A `release` that a script loads outranks the configuration.
  const Settings& for_file(const std::string& path, const std::string& release = {});

  /// Whether --exclude or the configuration above leaves this file or folder out.
  bool excludes(const std::string& path);

  /// For a command that has no file: the configuration above the working folder, without overrides.
  const Settings& for_working_folder();

  /// Those of `for_file`, without reading its tables and definitions.
  Severities severities_for(const std::string& path);

 private:
  /// The parts of a configuration that apply to one file.
  struct Layers {
    std::string path;  ///< Of the configuration; empty if there is none.
    std::vector<const ConfigurationLayer*> layers;
  };

  Layers layers_for(const std::string& folder, const std::string& name);
  Severities severities_of(const Layers& found) const;
  TargetOptions options_of(const Layers& found) const;
  const Settings& settings_of(const Layers& found, const std::string& release = {});
  const std::string& configuration_above(const std::string& folder);

  Preferences stated_;
  TargetCount count_;
  Severities stated_severities_;
  std::map<std::string, Configuration> configurations_;
  std::map<std::string, std::string> paths_by_folder_;
  std::map<std::pair<std::vector<const ConfigurationLayer*>, std::string>, Settings> by_layers_;
};

/// For a command that checks no files. Also throws Error on an unknown architecture.
Settings settings_for_command(const Preferences& preferences,
                              TargetCount count = TargetCount::Last);

/// `files`, and those that the settings were read from.
std::vector<std::string> with_files_of(const Settings& settings, std::vector<std::string> files);

/// Replaces each target by an adjusted copy.
void adjust_targets(Settings& settings, const std::function<void(Target&)>& adjust);

inline Settings with_target(Settings settings, Target target) {
  settings.target = std::make_shared<const Target>(std::move(target));
  return settings;
}

}  // namespace countercheck
