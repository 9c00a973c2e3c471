#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/diagnostics/span.hpp"

namespace countercheck {

enum class Quoting : std::uint8_t { Bare, Quoted };

/// A stretch of one word.
struct WordPart {
  enum class Kind : std::uint8_t {
    Text,      ///< Stands for itself.
    Variable,  ///< $NAME or ${NAME}
    Array,     ///< ${NAME[@]} or ${NAME[*]}
    Unknown,   ///< Any other expansion.
  };
  Kind kind;
  Span span;  ///< The text without its quotes, or the variable's name.
  Quoting quoting = Quoting::Bare;
};

struct ShellWord {
  Span span;
  std::vector<WordPart> parts;
};

/// NAME=WORD or NAME=(WORD...)
struct Assignment {
  std::string_view name;
  std::vector<ShellWord> values;
  bool is_array = false;
};

/// A simple command, without the keywords before it.
struct ShellCommand {
  Span span;
  std::vector<Assignment> assignments;  ///< Those before its words, or after 'export' and its like.
  std::vector<ShellWord> words;
  std::vector<ShellWord> outputs;  ///< The files after '>'.
  /// Up to here, all that runs after the command's end is sure to see its assignments: the end of
  /// its branch, loop, function or subshell.
  std::uint32_t sure_until = 0;
  bool is_in_branch = false;  ///< Of an 'if' or a 'case', or after '&&' or '||'.
};

struct ShellScript {
  std::vector<ShellCommand> commands;       ///< In the order of their ends.
  std::vector<std::string_view> functions;  ///< And aliases.
  std::optional<Span> unread;               ///< The command in which the reader lost its way.
  /// The variables that something other than a plain assignment may set.
  std::vector<std::string_view> changed_names;
};

/// Reads sh and bash as far as finding commands takes. It never fails: where it loses its way, as
/// in an open quote, it returns the commands before that.
ShellScript parse_shell(std::string_view text);

}  // namespace countercheck
