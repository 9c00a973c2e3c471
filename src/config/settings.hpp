#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "catalog/target.hpp"
#include "config/configuration.hpp"
#include "config/target_options.hpp"
#include "diagnostics/purpose.hpp"
#include "support/log.hpp"

namespace countercheck {

/// All that decides the verdict on one file.
struct Settings {
  std::shared_ptr<const Target> target;
  Severities severities;
  Purpose purpose = Purpose::StockProfiler;
};

/// Which configuration to use: by default, the nearest above each file.
struct ConfigurationChoice {
  std::string path;
  bool isolated = false;  ///< None at all.
};

/// Puts flags over configuration over an installed ROCm. It reads each file once, so make a new one
/// to see changes. Its calls throw Error on a wrong option or configuration.
class SettingsFinder {
 public:
  SettingsFinder(TargetOptions flags, ConfigurationChoice choice, Log log)
      : flags_(std::move(flags)), choice_(std::move(choice)), log_(std::move(log)) {}

  /// The file need not exist.
  const Settings& for_file(const std::string& path);

  /// For a command that has no file: the configuration above the working folder, without overrides.
  const Settings& for_working_folder();

 private:
  const Settings& settings_for(const std::string& folder, const std::string& name);

  TargetOptions flags_;
  ConfigurationChoice choice_;
  Log log_;
  std::map<std::string, Configuration> configurations_;
  std::map<std::vector<const ConfigurationLayer*>, Settings> settings_;
};

}  // namespace countercheck
