#pragma once

#include "diagnostics/diagnostic.hpp"
#include "source/source.hpp"

namespace countercheck {

/// Whether a strict reader, as Python's is, takes the text for JSON. If not, adds a finding.
bool is_strict_json(const Source& source, Diagnostics& diagnostics);

}  // namespace countercheck
