// The tree of a shell script. Its spans and views belong to the text that was parsed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "base/diagnostics/span.hpp"

namespace countercheck {

enum class Quoting : std::uint8_t { Bare, Quoted };

struct Parameter;
struct ShellNode;
using ShellList = std::vector<ShellNode>;

/// A stretch of one word.
struct WordPart {
  enum class Kind : std::uint8_t {
    Text,      ///< Stands for itself.
    Variable,  ///< $NAME or ${...}
    Commands,  ///< $(...)
    Unknown,   ///< Any other expansion.
  };

  Kind kind;
  Span span;  ///< Of text, without its quotes.
  Quoting quoting = Quoting::Bare;
  std::shared_ptr<const Parameter> parameter{};
  std::shared_ptr<const ShellList> commands{};
};

struct ShellWord {
  Span span;
  std::vector<WordPart> parts;
};

/// ${NAME[INDEX] OPERATION OPERAND/REPLACEMENT}
struct Parameter {
  std::string_view name;  ///< Also "1", and "@" for all arguments.
  std::optional<ShellWord> index{};
  bool is_whole_array = false;  ///< [@] or [*]
  bool is_joined = false;       ///< [*]
  bool wants_keys = false;      ///< ${!NAME[@]}
  std::string_view operation{};
  ShellWord operand{};
  ShellWord replacement{};
};

/// NAME=WORD, NAME+=WORD, NAME[KEY]=WORD or NAME=(WORD...)
struct Assignment {
  struct Item {
    std::optional<ShellWord> key;
    ShellWord value;
  };

  std::string_view name;
  std::vector<Item> items;
  bool is_array = false;
  bool appends = false;
};

/// What follows '>' or '>>'.
struct Redirection {
  ShellWord file;
  bool appends = false;
  bool is_of_standard_output = true;
};

struct ShellCommand {
  Span span;
  std::vector<Assignment> assignments;  ///< Those before its words, or after 'export' and its like.
  std::vector<ShellWord> words;
  std::vector<Redirection> outputs;
  std::shared_ptr<const ShellWord> input;       ///< A here-document or a here-string.
  std::vector<std::string_view> changed_names;  ///< By arithmetic.
};

struct ShellNode {
  /// With what each has as its `parts`.
  enum class Kind : std::uint8_t {
    Simple,
    And,       ///< The two sides.
    Or,        ///< Likewise.
    Pipeline,  ///< Each command.
    If,        ///< The condition, and the two arms.
    Case,      ///< Each arm. The command has the word.
    For,       ///< The body. The command has the words to go through.
    Loop,      ///< The condition and the body, of any loop whose turns cannot be known.
    Group,     ///< The body, as for the next two.
    Subshell,
    Function,
  };

  Kind kind = Kind::Simple;
  ShellCommand command{};
  std::vector<ShellList> parts{};
  std::vector<std::vector<ShellWord>> patterns{};  ///< For each arm of a case.
  std::string_view name{};                         ///< Of a function, or of a loop's variable.
  bool is_negated = false;
};

struct ShellScript {
  ShellList nodes;
  std::vector<Span> commands;  ///< The simple ones, in the order of their ends.
  std::optional<Span> unread;  ///< From the command in which the reader lost its way.
};

/// Whether assignments may follow this program's name.
bool is_declaration(std::string_view program);

/// Reads sh and bash. It never fails: where it loses its way, as in an open quote, it returns the
/// commands before that.
ShellScript parse_shell(std::string_view text);

}  // namespace countercheck
