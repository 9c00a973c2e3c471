#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/yaml/yaml.hpp"
#include "base/yaml/yaml_keys.hpp"

// What rocprofv3's Python makes of a job's YAML.

namespace countercheck {

/// A map's entries with merge keys applied, and of two equal keys the last.
std::vector<YamlEntry> python_entries(const YamlNode& map);

/// The JSON for a plain scalar that Python takes for a boolean or a number; nothing for text.
std::optional<std::string> python_literal(const YamlNode& scalar);

/// False for null, false, 0, and an empty text or list.
bool is_true_in_python(const YamlNode& value);

}  // namespace countercheck
