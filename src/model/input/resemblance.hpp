#pragma once

#include <optional>

#include "base/diagnostics/diagnostic.hpp"
#include "model/input/input.hpp"

namespace countercheck {

/// For a text that is given as definitions but plainly is something else: one finding that says
/// what it seems to be.
std::optional<Diagnostic> describe_other_kind(const Input& input);

}  // namespace countercheck
