#include "jobs/shell/simple_command.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace countercheck {

void CommandReader::read_body(const HereDocument& document) {
  const std::string_view text = words_.text;
  ShellWord& body = *document.body;
  body.span = make_span(words_.at, words_.at);
  while (!words_.is_at_end()) {
    while (document.strips_tabs && words_.take("\t")) {
    }
    const std::size_t start = words_.at;
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::size_t next = std::min(end + 1, text.size());
    std::string_view line = text.substr(start, end - start);
    if (ends_with(line, "\r")) line.remove_suffix(1);
    if (line == document.delimiter || document.is_literal) words_.at = next;
    if (line == document.delimiter) return;
    if (document.is_literal) {
      body.parts.push_back({WordPart::Kind::Text, make_span(start, next), Quoting::Quoted});
    } else {
      words_.read_document_line(body);
    }
    body.span.end = static_cast<std::uint32_t>(words_.at);
  }
}

bool CommandReader::take_line_end() {
  if (!words_.take("\r\n") && !words_.take("\n") && !words_.take("\r")) return false;
  for (const HereDocument& document : std::exchange(waiting_, {})) read_body(document);
  return true;
}

bool CommandReader::take_redirection(ShellCommand& command) {
  const std::size_t start = words_.at;
  while (!words_.is_at_end() && is_digit(words_.text[words_.at])) ++words_.at;
  const std::string_view number = words_.text.substr(start, words_.at - start);
  const bool is_process = is_one_of(words_.text.substr(words_.at, 2), {"<(", ">("});
  for (const std::string_view symbol :
       {"<<<", "<<-", "<<", "<&", "<>", "<", "&>>", "&>", ">>", ">&", ">|", ">"}) {
    if (is_process || !words_.take(symbol)) continue;
    words_.skip_blanks();
    ShellWord operand = words_.read_word();
    if (symbol == "<<<") {
      command.input = std::make_shared<ShellWord>(std::move(operand));
    } else if (starts_with(symbol, "<<")) {
      const std::string_view written = slice(words_.text, operand.span);
      const std::string delimiter = join(split(written, "'\"\\"), "");
      command.input =
          waiting_
              .emplace_back(HereDocument{delimiter, symbol == "<<-", delimiter != written,
                                         std::make_shared<ShellWord>()})
              .body;
    } else if (contains(symbol, ">") && symbol != ">&") {
      command.outputs.push_back(
          {std::move(operand), contains(symbol, ">>"), number.empty() || number == "1"});
    }
    return true;
  }
  words_.at = start;
  return false;
}

// The "[KEY]" of an assignment.
std::optional<ShellWord> CommandReader::take_key() {
  const std::string_view rest = words_.text.substr(words_.at);
  const auto close = starts_with(rest, "[") ? rest.find_first_of("]\n") : std::string_view::npos;
  if (close == std::string_view::npos || !is_one_of(rest.substr(close, 2), {"]=", "]+"})) {
    return std::nullopt;
  }
  words_.take("[");
  ShellWord key = words_.read_up_to("]", Quoting::Bare);
  words_.take("]");
  return key;
}

std::vector<Assignment::Item> CommandReader::read_array() {
  std::vector<Assignment::Item> items;
  for (words_.skip_blanks(); !words_.take(")"); words_.skip_blanks()) {
    if (take_line_end()) continue;
    std::optional<ShellWord> key = take_key();
    if (key) words_.take("=");
    items.push_back({std::move(key), words_.read_word()});
    if (!items.back().key && is_empty(items.back().value.span)) throw LostTrack();
  }
  return items;
}

bool CommandReader::take_assignment(ShellCommand& command) {
  const std::size_t start = words_.at;
  Assignment assignment{slice(words_.text, words_.read_name()), {}};
  const bool has_name = !assignment.name.empty() && !is_digit(assignment.name.front());
  std::optional<ShellWord> key = has_name ? take_key() : std::nullopt;
  assignment.appends = has_name && words_.take("+=");
  if (!has_name || (!assignment.appends && !words_.take("="))) {
    words_.at = start;
    return false;
  }
  assignment.is_array = words_.take("(");
  if (assignment.is_array) {
    assignment.items = read_array();
  } else {
    assignment.items.push_back({std::move(key), words_.read_word()});
  }
  command.assignments.push_back(std::move(assignment));
  return true;
}

// Up to "]]", operators are words too.
void CommandReader::read_test(ShellCommand& command) {
  while (slice(words_.text, command.words.back().span) != "]]") {
    for (words_.skip_blanks(); take_line_end();) words_.skip_blanks();
    if (words_.is_at_end()) throw LostTrack();
    const std::size_t start = words_.at;
    ShellWord word = words_.read_word();
    if (is_empty(word.span)) {
      if (!words_.take("&&") && !words_.take("||")) ++words_.at;
      word.span = make_span(start, words_.at);
      word.parts.push_back({WordPart::Kind::Text, word.span});
    }
    command.words.push_back(std::move(word));
  }
}

ShellCommand CommandReader::read_command() {
  ShellCommand command;
  command.span = make_span(words_.at, words_.at);
  for (bool declares = false;; words_.skip_blanks()) {
    const bool is_first = command.words.empty();
    if (!take_redirection(command) && !((is_first || declares) && take_assignment(command))) {
      ShellWord word = words_.read_word();
      if (is_empty(word.span)) return command;
      const std::string_view written = slice(words_.text, word.span);
      command.words.push_back(std::move(word));
      if (is_first) declares = is_declaration(written);
      if (is_first && written == "[[") read_test(command);
    }
    command.span.end = static_cast<std::uint32_t>(words_.at);
  }
}

}  // namespace countercheck
