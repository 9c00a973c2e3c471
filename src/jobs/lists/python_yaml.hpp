#pragma once

#include "base/diagnostics/diagnostic.hpp"
#include "base/source.hpp"
#include "base/yaml/yaml.hpp"

namespace countercheck {

/// rocprofv3 reads a list with PyYAML (rocprofv3.py: parse_yaml calls safe_load), which refuses
/// some texts that yaml-cpp takes. Reports each such place. False if the jobs should not be read.
bool python_reads_yaml(const Source& source, const YamlDocument& yaml, Diagnostics& diagnostics);

}  // namespace countercheck
