#include "results/read/json_text.hpp"

#include <utility>

#include "base/text.hpp"

namespace countercheck {

void JsonText::add(char c) {
  if (is_in_string_) {
    is_in_string_ = is_escaped_ || c != '"';
    is_escaped_ = !is_escaped_ && c == '\\';
    return text_.push_back(c);
  }
  if (is_in_bare_word_ && is_letter(c)) return;
  is_in_bare_word_ = c == 'N' || c == 'I';
  if (std::exchange(has_minus_, c == '-') && !is_in_bare_word_) text_.push_back('-');
  is_in_string_ = c == '"';
  if (is_in_bare_word_) {
    text_.append("null");
  } else if (!has_minus_) {
    text_.push_back(c);
  }
}

JsonText::int_type JsonText::underflow() {
  constexpr std::size_t bytes_at_once = std::size_t{1} << 20U;
  for (text_.clear(); text_.empty();) {
    raw_.resize(bytes_at_once);
    raw_.resize(bytes_(raw_.data(), raw_.size()));
    is_at_end_ = raw_.empty();
    if (is_at_end_) return traits_type::eof();
    for (const char c : raw_) add(c);
  }
  setg(text_.data(), text_.data(), text_.data() + text_.size());
  return traits_type::to_int_type(text_.front());
}

}  // namespace countercheck
