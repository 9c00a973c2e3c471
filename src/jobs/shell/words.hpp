#pragma once

#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "jobs/shell/syntax.hpp"

namespace countercheck {

/// Thrown where the text cannot be followed any further.
struct LostTrack {};

/// Reads a script's words, with their quotes and expansions.
class WordReader {
 public:
  /// `read_commands` is called after each "$(", and moves on past its ")".
  WordReader(std::string_view script, std::function<ShellList()> read_commands)
      : text(script), read_commands_(std::move(read_commands)) {}

  std::string_view text;
  std::size_t at = 0;

  bool is_at_end() const { return at >= text.size(); }
  /// Moves past `expected`, if that comes next.
  bool take(std::string_view expected);
  /// Also continued lines and a comment, but not the line's end.
  void skip_blanks();
  /// Empty if an operator or a line end comes next.
  ShellWord read_word();
  /// Up to the first of the `ends` outside of quotes and expansions. Blanks belong to it.
  ShellWord read_up_to(std::string_view ends, Quoting quoting);

  /// Adds the rest of a here-document's line, with its end.
  void read_document_line(ShellWord& word);

  /// Moves past the "))" that closes a "((" just read. Returns the names in it.
  std::vector<std::string_view> skip_arithmetic();

  Span read_name();

  /// Counts the nesting while it lives, so that no script can overflow the stack.
  class Level {
   public:
    explicit Level(WordReader& reader);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --reader_.depth_; }

   private:
    WordReader& reader_;
  };

 private:
  bool take_continuation();
  void add_character(ShellWord& word, Quoting quoting);
  void read_single_quoted(ShellWord& word);
  void read_double_quoted(ShellWord& word);
  void read_expansion(ShellWord& word, Quoting quoting);
  void read_braced(ShellWord& word, Quoting quoting);
  std::string_view read_parameter_name();
  void skip_past(char close);

  std::function<ShellList()> read_commands_;
  int depth_ = 0;
};

}  // namespace countercheck
