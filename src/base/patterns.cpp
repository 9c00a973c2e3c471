#include "base/patterns.hpp"

#include <algorithm>

namespace countercheck {
namespace {

bool fits(std::string_view text, std::string_view pattern, Captures& captures,
          const std::function<bool(const Captures&)>& accept) {
  for (; !pattern.empty() && pattern[0] != '*'; pattern.remove_prefix(1), text.remove_prefix(1)) {
    if (text.empty() || (pattern[0] != '?' && pattern[0] != text[0])) return false;
  }
  if (pattern.empty()) return text.empty() && (!accept || accept(captures));
  if (pattern == "*" && !accept) return true;
  for (std::size_t size = 0; size <= text.size(); ++size) {
    if (accept) captures.push_back(text.substr(0, size));
    if (fits(text.substr(size), pattern.substr(1), captures, accept)) return true;
    if (accept) captures.pop_back();
  }
  return false;
}

}  // namespace

bool fits_any(std::string_view text, std::string_view patterns,
              const std::function<bool(const Captures&)>& accept) {
  constexpr std::size_t longest = 100;
  if (text.size() > longest) return false;
  Captures captures;
  while (!patterns.empty()) {
    const auto pattern = patterns.substr(0, patterns.find(' '));
    if (fits(text, pattern, captures, accept)) return true;
    patterns.remove_prefix(std::min(pattern.size() + 1, patterns.size()));
  }
  return false;
}

}  // namespace countercheck
