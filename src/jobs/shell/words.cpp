#include "jobs/shell/words.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace countercheck {
namespace {

using Kind = WordPart::Kind;

constexpr int max_shell_depth = 64;

bool ends_word(char c) { return is_space(c) || contains(";&|()<>", {&c, 1}); }

}  // namespace

WordReader::Level::Level(WordReader& reader) : reader_(reader) {
  if (reader.depth_ >= max_shell_depth) throw LostTrack();
  ++reader.depth_;
}

bool WordReader::take(std::string_view expected) {
  if (!starts_with(text.substr(at), expected)) return false;
  at += expected.size();
  return true;
}

bool WordReader::take_continuation() { return take("\\\n") || take("\\\r\n") || take("\\\r"); }

void WordReader::skip_blanks() {
  while (take(" ") || take("\t") || take_continuation()) {
  }
  if (take("#")) at = std::min(text.find_first_of("\r\n", at), text.size());
}

void WordReader::add_character(ShellWord& word, Quoting quoting) {
  if (is_at_end()) throw LostTrack();
  WordPart* last = word.parts.empty() ? nullptr : &word.parts.back();
  if (last != nullptr && last->kind == Kind::Text && last->span.end == at &&
      last->quoting == quoting) {
    ++last->span.end;
  } else {
    word.parts.push_back({Kind::Text, make_span(at, at + 1), quoting});
  }
  ++at;
}

void WordReader::read_single_quoted(ShellWord& word) {
  const auto close = text.find('\'', at);
  if (close == std::string_view::npos) throw LostTrack();
  word.parts.push_back({Kind::Text, make_span(at, close), Quoting::Quoted});
  at = close + 1;
}

void WordReader::read_double_quoted(ShellWord& word) {
  if (take("\"")) return word.parts.push_back({Kind::Text, make_span(at, at), Quoting::Quoted});
  while (!take("\"")) {
    if (is_at_end()) throw LostTrack();
    if (take_continuation()) continue;
    if (text[at] == '$' || text[at] == '`') {
      read_expansion(word, Quoting::Quoted);
      continue;
    }
    if (text[at] == '\\' && contains("$`\"\\", text.substr(at + 1, 1))) ++at;
    add_character(word, Quoting::Quoted);
  }
}

Span WordReader::read_name() {
  const std::size_t start = at;
  while (!is_at_end() && is_name_character(text[at])) ++at;
  return make_span(start, at);
}

void WordReader::skip_past(char close) {
  while (!take({&close, 1})) {
    take("\\");
    if (is_at_end()) throw LostTrack();
    ++at;
  }
}

std::vector<std::string_view> WordReader::skip_arithmetic() {
  std::vector<std::string_view> names;
  for (int open = 2; open > 0;) {
    if (const Span name = read_name(); !is_empty(name)) names.push_back(slice(text, name));
    if (is_at_end()) throw LostTrack();
    if (text[at] == '(') ++open;
    if (text[at] == ')') --open;
    ++at;
  }
  return names;
}

ShellWord WordReader::read_up_to(std::string_view ends, Quoting quoting) {
  ShellWord word{make_span(at, at), {}};
  while (is_at_end() || !contains(ends, text.substr(at, 1))) {
    if (is_at_end()) throw LostTrack();
    if (take_continuation()) continue;
    if (take("\"")) {
      read_double_quoted(word);
    } else if (quoting == Quoting::Bare && take("'")) {
      read_single_quoted(word);
    } else if (text[at] == '$' || text[at] == '`') {
      read_expansion(word, quoting);
    } else {
      add_character(word, take("\\") ? Quoting::Quoted : Quoting::Bare);
    }
  }
  word.span.end = static_cast<std::uint32_t>(at);
  return word;
}

void WordReader::read_document_line(ShellWord& word) {
  while (!is_at_end()) {
    if (take_continuation()) continue;
    if (text[at] == '$' || text[at] == '`') {
      read_expansion(word, Quoting::Quoted);
      continue;
    }
    if (text[at] == '\\' && at + 1 < text.size() && contains("$`\\", text.substr(at + 1, 1))) ++at;
    add_character(word, Quoting::Quoted);
    if (text[at - 1] == '\n') return;
  }
}

std::string_view WordReader::read_parameter_name() {
  return take("@") || take("*") ? "@" : slice(text, read_name());
}

void WordReader::read_braced(ShellWord& word, Quoting quoting) {
  const std::size_t start = at;
  Parameter parameter;
  parameter.wants_keys = take("!");
  parameter.is_joined = starts_with(text.substr(at), "*");
  parameter.name = read_parameter_name();
  parameter.is_whole_array = parameter.name == "@";
  if (take("[*]")) {
    parameter.is_whole_array = parameter.is_joined = true;
  } else if (take("[@]")) {
    parameter.is_whole_array = true;
  } else if (take("[")) {
    parameter.index = read_up_to("]}", Quoting::Bare);
    take("]");
  }
  for (const std::string_view operation :
       {":-", ":=", ":?", ":+", "-", "=", "?", "+", "##", "#", "%%", "%", "//", "/", ":"}) {
    if (parameter.operation.empty() && take(operation)) parameter.operation = operation;
  }
  parameter.operand = read_up_to(starts_with(parameter.operation, "/") ? "/}" : "}", quoting);
  if (take("/")) parameter.replacement = read_up_to("}", quoting);
  take("}");
  const bool is_understood = !parameter.name.empty() &&
                             (!parameter.wants_keys || parameter.is_whole_array) &&
                             (!parameter.operation.empty() || parameter.operand.parts.empty());
  word.parts.push_back({is_understood ? Kind::Variable : Kind::Unknown, make_span(start, at),
                        quoting, std::make_shared<Parameter>(std::move(parameter))});
}

void WordReader::read_expansion(ShellWord& word, Quoting quoting) {
  const Level level(*this);
  const std::size_t start = at;
  WordPart part{Kind::Unknown, {}, quoting};
  if (take("${")) return read_braced(word, quoting);
  if (take("`")) {
    skip_past('`');
  } else if (take("$((")) {
    skip_arithmetic();
  } else if (take("$(")) {
    part.kind = Kind::Commands;
    part.commands = std::make_shared<ShellList>(read_commands_());
  } else if (quoting == Quoting::Bare && take("$'")) {
    skip_past('\'');
  } else {
    ++at;
    const bool is_joined = starts_with(text.substr(at), "*");
    const std::string_view name =
        !is_at_end() && is_digit(text[at]) ? text.substr(at++, 1) : read_parameter_name();
    const bool is_indexed = starts_with(text.substr(at), "[");  // As zsh has it.
    if (!name.empty() && !is_indexed) {
      part.kind = Kind::Variable;
      part.parameter = std::make_shared<Parameter>(Parameter{name, {}, name == "@", is_joined});
    } else if (name.empty() && !is_at_end() && contains("#?$!-", text.substr(at, 1))) {
      ++at;
    } else if (name.empty()) {
      part.kind = Kind::Text;  // As at the end of a regular expression.
    }
  }
  part.span = make_span(start, at);
  word.parts.push_back(std::move(part));
}

ShellWord WordReader::read_word() {
  ShellWord word{make_span(at, at), {}};
  if (take("<(") || take(">(")) {
    const Level level(*this);
    word.parts.push_back({Kind::Unknown,
                          {},
                          Quoting::Quoted,
                          nullptr,
                          std::make_shared<ShellList>(read_commands_())});
    word.span.end = static_cast<std::uint32_t>(at);
    word.parts.back().span = word.span;
  }
  while (!is_at_end() && !ends_word(text[at])) {
    if (take_continuation()) continue;
    const char next = text[at];
    if (take("'")) {
      read_single_quoted(word);
    } else if (take("\"")) {
      read_double_quoted(word);
    } else if (next == '$' || next == '`') {
      read_expansion(word, Quoting::Bare);
    } else if (next == '{' || next == '}' || (next == '~' && word.parts.empty())) {
      word.parts.push_back({Kind::Unknown, make_span(at, at + 1)});
      ++at;
    } else {
      add_character(word, take("\\") ? Quoting::Quoted : Quoting::Bare);
    }
    word.span.end = static_cast<std::uint32_t>(at);
  }
  return word;
}

}  // namespace countercheck
