#pragma once

#include "jobs/shell/expansion.hpp"
#include "jobs/shell/programs.hpp"

namespace countercheck {

// Under these names, which no script can write, the variables hold what else lasts in a shell.
inline constexpr std::string_view module_variable = "the ROCm module";
inline constexpr std::string_view folder_variable = "the folder of cd";

using Changes = std::vector<std::pair<std::string, Value>>;

/// What 'read', 'shift', 'set', 'unset', 'source', 'cd', 'module' and their like do to the
/// variables.
Changes changes_by(const ExpandedCommand& command, const Variables& variables, Expander& expander);

}  // namespace countercheck
