#pragma once

#include <optional>
#include <string_view>

#include "base/diagnostics/diagnostic.hpp"

namespace countercheck {

/// yaml-cpp takes seconds to reach a limit in a file of many megabytes. This finds the plain cases
/// from its lines and brackets. The others are found in or after the parse. Lines end with LF.
std::optional<Diagnostic> find_limit_early(std::string_view text);

Diagnostic too_many_tokens();
inline constexpr const char* too_many_nodes = "the YAML has over 2 million nodes";

}  // namespace countercheck
