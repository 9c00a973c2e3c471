#pragma once

#include <functional>

#include "base/diagnostics/diagnostic.hpp"
#include "base/source.hpp"
#include "base/yaml/yaml.hpp"

namespace countercheck {

/// Drops the findings that a `# countercheck: ignore[rule-id]` comment covers, and reports the
/// comments that are wrong or cover nothing. Before one is called unused it is tried on
/// `on_any_target`: the findings without the choice of GPU or architecture. Without that function,
/// none is called unused.
void apply_ignores(const Source& source, const YamlDocument& yaml,
                   const std::vector<Span>& commands, Diagnostics& diagnostics,
                   const std::function<Diagnostics()>& on_any_target);

}  // namespace countercheck
