#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "flags.hpp"

namespace countercheck::cli {

/// Runs a command once its options are parsed. Returns the exit status, or throws Error.
using Action = std::function<int()>;

// A source file each in commands/.
Action declare_check(Flags& flags);
Action declare_convert(Flags& flags);
Action declare_diff(Flags& flags);
Action declare_eval(Flags& flags);
Action declare_event(Flags& flags);
Action declare_explain(Flags& flags);
Action declare_help(Flags& flags);
Action declare_list(Flags& flags);
Action declare_lsp(Flags& flags);
Action declare_plan(Flags& flags);
Action declare_rule(Flags& flags);
Action declare_run(Flags& flags);

/// Parses the words after the program's name, and runs their command. Throws Error on wrong usage.
int run_command_line(std::vector<std::string> words);

bool is_command(std::string_view word);

}  // namespace countercheck::cli
