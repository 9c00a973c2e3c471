#pragma once

#include "base/diagnostics/diagnostic.hpp"
#include "base/source.hpp"
#include "base/yaml/yaml.hpp"

namespace countercheck {

/// Reads JSON strictly, as rocprofv3 does (rocprofv3.py: parse_json), into the tree that YAML
/// gives. yaml-cpp takes more than JSON, and yet not all of it.
YamlDocument parse_json(const Source& source, Diagnostics& diagnostics);

}  // namespace countercheck
