#pragma once

#include <cstdint>
#include <string_view>

#include "base/diagnostics/span.hpp"

namespace countercheck {

enum class TokenKind : std::uint8_t {
  End,
  Name,
  Number,
  IndexList,  ///< "0,1" or "0:3", without spaces.
  Symbol,     ///< One of + - * / ( ) [ ] , = : |
  LineFeed,
  Comment,
  Illegal,  ///< A character on which the profiler's scanner aborts.
};

struct Token {
  TokenKind kind = TokenKind::End;
  Span span;
};

/// The token at or after `offset`, by the longest match, as the profiler's scanner finds it.
Token next_token(std::string_view text, std::size_t offset);

/// Whether an expression can refer to a counter of this name.
bool is_identifier(std::string_view name);

}  // namespace countercheck
