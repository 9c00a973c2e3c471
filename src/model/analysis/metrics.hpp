#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/analysis/scope.hpp"

namespace countercheck {

constexpr bool is_set_name(std::string_view word) { return !word.empty() && word[0] == '@'; }

/// Those of a set's metrics that the architecture has; for "@extra", all that its files define.
/// Throws Error if there is no such set.
std::vector<std::string> members_of_set(std::string_view set, Scope& scope);

/// The same, but it also throws if there are none, and says why.
std::vector<std::string> require_members(std::string_view set, Scope& scope);

/// Why the architecture cannot give a standard metric: "it needs 'X', which gfx1100 lacks". Empty
/// if it can, or `name` is none.
std::string why_metric_is_missing(std::string_view name, Scope& scope);

}  // namespace countercheck
