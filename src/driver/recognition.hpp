#pragma once

#include <string_view>

namespace countercheck {

/// Whether a file is meant for the profiler, judged by its text and not by its tree, so that one
/// with broken YAML or a misspelt root counts too. The hook and the language server pass over the
/// others.
bool is_counter_file(std::string_view name, std::string_view text);

}  // namespace countercheck
