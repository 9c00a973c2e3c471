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

void WordReader::skip_arithmetic() {
  for (int open = 2; open > 0;) {
    if (const Span name = read_name(); !is_empty(name)) changed_names_.push_back(slice(text, name));
    if (is_at_end()) throw LostTrack();
    if (text[at] == '(') ++open;
    if (text[at] == ')') --open;
    ++at;
  }
}

void WordReader::read_braced(ShellWord& word, Quoting quoting) {
  const std::size_t start = at;
  const Span name = read_name();
  if (take("}")) return word.parts.push_back({Kind::Variable, name, quoting});
  if (take("[@]}") || take("[*]}")) return word.parts.push_back({Kind::Array, name, quoting});
  if (take(":=") || take("=")) changed_names_.push_back(slice(text, name));
  ShellWord ignored;
  while (!take("}")) {
    if (is_at_end()) throw LostTrack();
    if (take("\"")) {
      read_double_quoted(ignored);
    } else if (quoting == Quoting::Bare && take("'")) {
      read_single_quoted(ignored);
    } else if (text[at] == '$' || text[at] == '`') {
      read_expansion(ignored, quoting);
    } else {
      take("\\");
      add_character(ignored, Quoting::Quoted);
    }
  }
  word.parts.push_back({Kind::Unknown, make_span(start, at), quoting});
}

void WordReader::read_expansion(ShellWord& word, Quoting quoting) {
  const Level level(*this);
  const std::size_t start = at;
  if (take("${")) return read_braced(word, quoting);
  if (take("`")) {
    skip_past('`');
  } else if (take("$((")) {
    skip_arithmetic();
  } else if (take("$(")) {
    read_commands_();
  } else if (quoting == Quoting::Bare && take("$'")) {
    skip_past('\'');
  } else {
    ++at;
    const Span name = read_name();
    const bool is_indexed = starts_with(text.substr(at), "[");  // As zsh has it.
    if (!is_empty(name) && !is_indexed) {
      return word.parts.push_back({Kind::Variable, name, quoting});
    }
    if (!is_at_end() && contains("@*#?$!-", text.substr(at, 1))) ++at;
  }
  word.parts.push_back({Kind::Unknown, make_span(start, at), quoting});
}

ShellWord WordReader::read_word() {
  ShellWord word{make_span(at, at), {}};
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
