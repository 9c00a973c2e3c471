#include "jobs/shell/syntax.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "jobs/shell/words.hpp"

namespace countercheck {
namespace {

bool is_variable_name(std::string_view text) {
  return !text.empty() && !is_digit(text[0]) &&
         std::all_of(text.begin(), text.end(), is_name_character);
}

class ShellParser {
 public:
  explicit ShellParser(std::string_view text)
      : reader_(text, script_.changed_names, [this] { read_until_bracket(); }) {
    reader_.take(byte_order_mark);
  }

  ShellScript run() {
    try {
      read_commands(Until::EndOfText);
    } catch (const LostTrack&) {
      script_.unread = make_span(command_start_, reader_.text.size());
      reader_.at = reader_.text.size();
    }
    close_blocks_down_to(0);
    return std::move(script_);
  }

 private:
  /// A part of the script that may run without the rest, or in a shell of its own.
  struct Block {
    std::string_view closer;
    bool is_in_branch = false;
    std::vector<std::size_t> commands{};  // Those that are sure to run with it.
  };

  enum class Until : std::uint8_t { EndOfText, Bracket };

  struct HereDocument {
    std::string delimiter;
    bool strips_tabs;
  };

  std::string_view written(const ShellWord& word) const { return slice(reader_.text, word.span); }

  void open_block(std::string_view closer) {
    blocks_.push_back({closer, blocks_.back().is_in_branch || closer == "fi" || closer == "esac"});
  }

  void close_blocks_down_to(std::size_t count) {
    for (; blocks_.size() > count; blocks_.pop_back()) {
      for (const std::size_t index : blocks_.back().commands) {
        script_.commands[index].sure_until = static_cast<std::uint32_t>(reader_.at);
      }
    }
  }

  // False if the innermost block does not end so.
  bool close_block(std::string_view closer) {
    if (blocks_.back().closer != closer) return false;
    close_blocks_down_to(blocks_.size() - 1);
    return true;
  }

  void start_other_branch(std::string_view closer) {
    if (close_block(closer)) open_block(closer);
  }

  void read_until_bracket() {
    const WordReader::Level level(reader_);
    const std::size_t outer = blocks_.size();
    open_block(")");
    read_commands(Until::Bracket);
    close_blocks_down_to(outer);
  }

  void read_commands(Until until) {
    bool is_sure = true;
    for (reader_.skip_blanks(); !reader_.is_at_end(); reader_.skip_blanks()) {
      if (take_line_end()) continue;
      if (reader_.take(")")) {
        if (until == Until::Bracket) return;
      } else if (reader_.take(";;&") || reader_.take(";;") || reader_.take(";&")) {
        start_other_branch("esac");
        skip_pattern();
      } else if (reader_.take("&&") || reader_.take("|")) {
        is_sure = false;
      } else if (!reader_.take(";") && !reader_.take("&")) {
        read_command(std::exchange(is_sure, true));
      }
    }
    if (until == Until::Bracket) throw LostTrack();
  }

  bool take_line_end() {
    if (!reader_.take("\r\n") && !reader_.take("\n") && !reader_.take("\r")) return false;
    for (const HereDocument& document : std::exchange(here_documents_, {})) skip_lines_of(document);
    return true;
  }

  void skip_lines_of(const HereDocument& document) {
    const std::string_view text = reader_.text;
    while (!reader_.is_at_end()) {
      while (document.strips_tabs && reader_.take("\t")) {
      }
      const std::size_t end = std::min(text.find('\n', reader_.at), text.size());
      std::string_view line = text.substr(reader_.at, end - reader_.at);
      if (ends_with(line, "\r")) line.remove_suffix(1);
      reader_.at = std::min(end + 1, text.size());
      if (line == document.delimiter) return;
    }
  }

  // From the start of a 'case' or the end of a branch, past the next branch's pattern.
  void skip_pattern() {
    for (reader_.skip_blanks(); !reader_.is_at_end() && !reader_.take(")"); reader_.skip_blanks()) {
      if (take_line_end()) continue;
      const ShellWord word = reader_.read_word();
      if (written(word) == "esac" && close_block("esac")) return;
      if (is_empty(word.span) && !reader_.is_at_end()) ++reader_.at;
    }
  }

  // False if the word is none.
  bool follow_keyword(std::string_view word) {
    if (word == "if") {
      open_block("fi");
    } else if (word == "else" || word == "elif") {
      start_other_branch("fi");
    } else if (word == "do") {
      open_block("done");
    } else if (word == "{") {
      open_block("}");
    } else if (word == "case") {
      open_block("esac");
      skip_pattern();
    } else if (word == "function") {
      reader_.skip_blanks();
      script_.functions.push_back(written(reader_.read_word()));
    } else if (is_one_of(word, {"fi", "done", "}", "esac"})) {
      close_block(word);
    } else {
      return is_one_of(word, {"then", "while", "until", "!"});
    }
    return true;
  }

  bool take_redirection(ShellCommand& command) {
    if (reader_.take("<(") || reader_.take(">(")) {
      const std::size_t start = reader_.at;
      read_until_bracket();
      const Span span = make_span(start, reader_.at);
      command.words.push_back({span, {{WordPart::Kind::Unknown, span, Quoting::Quoted}}});
      return true;
    }
    const std::size_t start = reader_.at;
    while (!reader_.is_at_end() && is_digit(reader_.text[reader_.at])) ++reader_.at;
    for (const std::string_view symbol :
         {"<<<", "<<-", "<<", "<&", "<>", "<", "&>>", "&>", ">>", ">&", ">|", ">"}) {
      if (!reader_.take(symbol)) continue;
      reader_.skip_blanks();
      ShellWord operand = reader_.read_word();
      if (symbol == "<<" || symbol == "<<-") {
        here_documents_.push_back({join(split(written(operand), "'\"\\"), ""), symbol == "<<-"});
      } else if (contains(symbol, ">")) {
        command.outputs.push_back(std::move(operand));
      }
      return true;
    }
    reader_.at = start;
    return false;
  }

  std::vector<ShellWord> read_array() {
    std::vector<ShellWord> items;
    for (reader_.skip_blanks(); !reader_.take(")"); reader_.skip_blanks()) {
      if (take_line_end()) continue;
      items.push_back(reader_.read_word());
      if (is_empty(items.back().span)) throw LostTrack();
    }
    return items;
  }

  bool take_assignment(ShellWord& word, ShellCommand& command) {
    const std::string_view text = written(word);
    const auto sign = text.find('=');
    const std::string_view name = text.substr(0, text.find_first_of("=+["));
    if (sign == std::string_view::npos || !is_variable_name(name)) return false;
    Assignment assignment{name, {}};
    if (sign + 1 == text.size() && reader_.take("(")) {
      assignment.values = read_array();
      assignment.is_array = true;
    } else {
      word.parts.front().span.begin = std::min(
          word.parts.front().span.end, word.span.begin + static_cast<std::uint32_t>(sign) + 1);
      assignment.values.push_back(std::move(word));
    }
    if (sign > name.size()) script_.changed_names.push_back(name);  // NAME+= or NAME[0]=
    command.assignments.push_back(std::move(assignment));
    return true;
  }

  void note_changed_names(const ShellCommand& command) {
    if (command.words.empty()) return;
    const std::string_view program = written(command.words.front());
    if (program == "alias" && command.words.size() > 1) {
      const std::string_view alias = written(command.words[1]);
      script_.functions.push_back(alias.substr(0, alias.find('=')));
    }
    // Other options of 'declare' and its like change what a value means: -A, -n, -u, -i.
    const auto changes_meaning = [&](const ShellWord& word) {
      return starts_with(written(word), "-") &&
             written(word).find_first_not_of("-agrx") != std::string_view::npos;
    };
    if (std::any_of(command.words.begin(), command.words.end(), changes_meaning)) {
      for (const Assignment& one : command.assignments) script_.changed_names.push_back(one.name);
    }
    const bool is_loop = program == "for" || program == "select";
    const bool prints_into_one =
        program == "printf" && command.words.size() > 1 && written(command.words[1]) == "-v";
    if (!is_loop && !prints_into_one &&
        !is_one_of(program, {"read", "readarray", "mapfile", "getopts", "unset", "let", "eval"})) {
      return;
    }
    const std::size_t count =
        is_loop ? std::min<std::size_t>(2, command.words.size()) : command.words.size();
    for (std::size_t i = 1; i < count; ++i) {
      for (const auto name : split(written(command.words[i]), " \"'=+-[")) {
        script_.changed_names.push_back(name);
      }
    }
  }

  // One simple command, keyword or bracket.
  void read_command(bool is_sure) {
    if (reader_.take("((")) return reader_.skip_arithmetic();
    if (reader_.take("(")) return read_until_bracket();
    ShellCommand command;
    command.span = make_span(reader_.at, reader_.at);
    command.is_in_branch = !is_sure || blocks_.back().is_in_branch;
    if (blocks_.back().closer != ")") command_start_ = reader_.at;
    bool declares = false;
    for (;; reader_.skip_blanks()) {
      if (take_redirection(command)) continue;
      ShellWord word = reader_.read_word();
      if (is_empty(word.span)) break;
      command.span.end = word.span.end;
      const bool is_first = command.words.empty();
      if (is_first && follow_keyword(written(word))) return;
      if ((is_first || declares) && take_assignment(word, command)) continue;
      if (is_first) {
        declares = is_one_of(written(word), {"export", "declare", "typeset", "local", "readonly"});
      }
      command.words.push_back(std::move(word));
    }
    if (command.words.size() == 1 && reader_.take("()")) {
      return script_.functions.push_back(written(command.words.front()));
    }
    note_changed_names(command);
    // Those before a command are for that command alone.
    if (!declares && !command.words.empty()) is_sure = false;
    if (is_sure) blocks_.back().commands.push_back(script_.commands.size());
    script_.commands.push_back(std::move(command));
  }

  ShellScript script_;
  WordReader reader_;
  std::size_t command_start_ = 0;
  std::vector<Block> blocks_{Block{}};
  std::vector<HereDocument> here_documents_;  // Those that start after this line.
};

}  // namespace

ShellScript parse_shell(std::string_view text) { return ShellParser(text).run(); }

}  // namespace countercheck
