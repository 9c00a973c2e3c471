#pragma once

#include <optional>
#include <string_view>

#include "jobs/shell/argument.hpp"

namespace countercheck {

/// ${TEXT#PATTERN} and the like: #, ##, %, %%, / and //. Nothing if it cannot be told.
std::optional<Argument> edited(const Argument& text, std::string_view operation,
                               const Argument& pattern, const Argument& replacement);

/// As in a 'case'.
bool matches_shell_pattern(const std::string& text, const std::string& pattern);

/// The pieces between the separators. The last of `most` has all the rest.
std::vector<Argument> split_argument(const Argument& text, std::string_view separators,
                                     std::size_t most = SIZE_MAX);

}  // namespace countercheck
