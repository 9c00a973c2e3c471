#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/shell/syntax.hpp"

namespace countercheck {

/// Stands in an argument for what is known only when the script runs.
inline constexpr char unknown_text = '\0';

/// A word as a program gets it.
struct Argument {
  std::string text;
  std::vector<std::uint32_t> origins;  ///< For each character, its offset in the script.
  Span site;                           ///< The word of the command that gave it.
};

inline bool is_known(std::string_view text) {
  return text.find(unknown_text) == std::string_view::npos;
}

/// Where `part` of the argument's text is written: maybe in a variable's value. If it is not
/// written in one piece, the argument's site.
Span origin_of(const Argument& argument, std::string_view part);

struct ExpandedCommand {
  Span span;
  std::vector<Argument> arguments;
  std::vector<Argument> outputs;
  bool is_in_branch = false;
};

/// The commands with their quotes removed and their variables filled in. A variable is known only
/// if the script assigns it once, and is sure to have done so by then.
std::vector<ExpandedCommand> expand_commands(const ShellScript& script, std::string_view text);

}  // namespace countercheck
