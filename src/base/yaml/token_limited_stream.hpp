#pragma once

#include <algorithm>
#include <streambuf>
#include <string>
#include <utility>

#include "base/yaml/yaml.hpp"

namespace countercheck {

inline constexpr std::size_t max_queued_tokens = 500'000;

constexpr bool is_queued_token(char c) { return c == '[' || c == '{' || c == ',' || c == ':'; }

/// yaml-cpp queues every token of a bracketed node before its first event, at over 200 bytes each.
/// So it gets the text piece by piece, until it has taken too many tokens without an event.
class TokenLimitedStream final : public std::streambuf {
 public:
  /// Thrown through yaml-cpp.
  struct TooManyTokens {};

  TokenLimitedStream(std::string text, const YamlDocument& document)
      : text_(std::move(text)), document_(document) {}

 private:
  static constexpr std::size_t piece_bytes = 16384;

  int_type underflow() override {
    if (document_.nodes.size() != nodes_seen_) tokens_ = 0;
    nodes_seen_ = document_.nodes.size();
    if (given_ == text_.size()) return traits_type::eof();
    if (tokens_ > max_queued_tokens) throw TooManyTokens{};
    char* const begin = &text_[given_];
    given_ = std::min(given_ + piece_bytes, text_.size());
    setg(begin, begin, &text_[given_]);
    if (text_.size() > max_queued_tokens) {
      tokens_ += static_cast<std::size_t>(
          std::count_if(begin, egptr(), [](char c) { return is_queued_token(c); }));
    }
    return traits_type::to_int_type(*begin);
  }

  std::string text_;
  const YamlDocument& document_;
  std::size_t given_ = 0;
  std::size_t tokens_ = 0;
  std::size_t nodes_seen_ = 0;
};

}  // namespace countercheck
