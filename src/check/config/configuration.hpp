#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/rule.hpp"
#include "check/config/target_options.hpp"

namespace countercheck {

inline constexpr const char* configuration_name = ".countercheck.yaml";

/// A rule's severity; nothing turns the rule off.
using Severities = std::map<Rule, std::optional<Severity>>;

/// The top level of a configuration, or one of its overrides.
struct ConfigurationLayer {
  std::vector<std::string> patterns;  ///< Empty for the top level.
  TargetOptions target;               ///< Its paths are resolved already.
  bool clears_architectures = false;  ///< An empty list undoes that of an earlier layer.
  bool clears_extras = false;
  std::optional<bool> standalone;
  Severities severities;
};

struct Configuration {
  std::string folder;
  std::vector<ConfigurationLayer> layers;
  std::vector<std::string> excluded{};  ///< Patterns.
};

/// Throws Error, with the place of each fault.
Configuration read_configuration(const std::string& path);

/// The nearest configuration in or above `folder`; empty if there is none.
std::string find_configuration(const std::string& folder);

/// Whether one of the patterns matches the path, or a folder in it.
bool matches_any(const std::vector<std::string>& patterns, std::string_view relative_path);

/// Whether a layer applies to the file at this path from the configuration's folder.
bool applies_to(const ConfigurationLayer& layer, std::string_view relative_path);

}  // namespace countercheck
