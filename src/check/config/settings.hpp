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
  /// Only for a check: the further combinations of the GPUs and releases that the user names.
  std::vector<std::shared_ptr<const Target>> other_targets{};
  std::vector<std::string> files{};  ///< Those that it was read from.
};

/// In the order in which the user named them.
std::vector<std::shared_ptr<const Target>> all_targets(const Settings& settings);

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
};

/// Puts flags over configuration over an installed ROCm. It reads each file once, so make a new one
/// to see changes. Its calls throw Error on a wrong option or configuration.
class SettingsFinder {
 public:
  explicit SettingsFinder(Preferences preferences, TargetCount count = TargetCount::Every);

  /// The file need not exist.
  const Settings& for_file(const std::string& path);

  /// For a command that has no file: the configuration above the working folder, without overrides.
  const Settings& for_working_folder();

 private:
  /// All that a configuration can set.
  struct Content {
    Content(const TargetOptions& options, Severities configured);
    bool operator<(const Content& other) const;

    std::vector<std::string> architectures;
    std::vector<std::string> gpus;
    std::vector<std::string> releases;
    std::vector<std::string> extra_files;
    std::string table;
    bool standalone;
    Severities severities;
  };

  const Settings& settings_for(const std::string& folder, const std::string& name);

  Preferences stated_;
  TargetCount count_;
  Severities stated_severities_;
  std::map<std::string, Configuration> configurations_;
  std::map<std::vector<const ConfigurationLayer*>, const Settings*> by_layers_;
  /// Configurations that say the same share their settings, and so the work on their extra files.
  std::map<Content, Settings> by_content_;
};

/// For a command that checks no files. Also throws Error on an unknown architecture.
Settings settings_for_command(const Preferences& preferences);

/// `files`, and those that the settings were read from.
std::vector<std::string> with_files_of(const Settings& settings, std::vector<std::string> files);

/// Replaces each target by an adjusted copy.
void adjust_targets(Settings& settings, const std::function<void(Target&)>& adjust);

/// `settings`, with each of their releases on each of the lender's GPUs and architectures.
Settings with_hardware_of(const Settings& lender, Settings settings);

inline Settings with_target(Settings settings, Target target) {
  settings.target = std::make_shared<const Target>(std::move(target));
  return settings;
}

}  // namespace countercheck
