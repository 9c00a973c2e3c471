#include "model/expression/lexer.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace countercheck {
namespace {

char at(std::string_view text, std::size_t offset) {
  return offset < text.size() ? text[offset] : '\0';
}

std::size_t digits_end(std::string_view text, std::size_t offset) {
  while (is_digit(at(text, offset))) ++offset;
  return offset;
}

std::size_t number_end(std::string_view text, std::size_t start) {
  std::size_t end = digits_end(text, start);
  if (at(text, end) == '.') end = digits_end(text, end + 1);
  if (at(text, end) != 'e' && at(text, end) != 'E') return end;
  const std::size_t exponent = end + (at(text, end + 1) == '+' || at(text, end + 1) == '-' ? 2 : 1);
  return is_digit(at(text, exponent)) ? digits_end(text, exponent) : end;
}

std::size_t index_list_end(std::string_view text, std::size_t start) {
  std::size_t end = digits_end(text, start);
  if (end == start) return start;
  bool in_range = false;
  while ((at(text, end) == ',' || (at(text, end) == ':' && !in_range)) &&
         is_digit(at(text, end + 1))) {
    in_range = text[end] == ':';
    end = digits_end(text, end + 1);
  }
  return end;
}

}  // namespace

Token next_token(std::string_view text, std::size_t offset) {
  while (at(text, offset) == ' ' || at(text, offset) == '\t') ++offset;
  const auto token = [&](TokenKind kind, std::size_t end) {
    return Token{kind, make_span(offset, end)};
  };
  if (offset >= text.size()) return token(TokenKind::End, offset);
  const char c = text[offset];
  if (is_letter(c) || c == '_') {
    std::size_t end = offset;
    while (is_name_character(at(text, end))) ++end;
    return token(TokenKind::Name, end);
  }
  if (is_digit(c) || (c == '.' && is_digit(at(text, offset + 1)))) {
    const std::size_t number = number_end(text, offset);
    const std::size_t list = index_list_end(text, offset);
    return list > number ? token(TokenKind::IndexList, list) : token(TokenKind::Number, number);
  }
  if (c == '/' && at(text, offset + 1) == '/') {
    return token(TokenKind::Comment, std::min(text.find('\n', offset), text.size()));
  }
  if (c == '\n') return token(TokenKind::LineFeed, offset + 1);
  if (contains("+-*/()[],=:|", text.substr(offset, 1))) return token(TokenKind::Symbol, offset + 1);
  return token(TokenKind::Illegal, offset + decode_utf8(text, offset).length);
}

bool is_identifier(std::string_view name) {
  const Token token = next_token(name, 0);
  return token.kind == TokenKind::Name && token.span == make_span(0, name.size()) &&
         !is_one_of(name, {"reduce", "select", "accumulate"});
}

}  // namespace countercheck
