#include "jobs/shell/string_operations.hpp"

#include <fnmatch.h>

#include "base/text.hpp"

namespace countercheck {

namespace {

Argument without_end(const Argument& text, std::string_view operation, const std::string& pattern) {
  const bool is_prefix = operation.front() == '#';
  const std::size_t size = text.text.size();
  for (std::size_t step = 0; step <= size; ++step) {
    const std::size_t cut = operation.size() == 2 ? size - step : step;
    if (matches_shell_pattern(text.text.substr(is_prefix ? 0 : size - cut, cut), pattern)) {
      return part_of(text, is_prefix ? cut : 0, size - cut);
    }
  }
  return text;
}

Argument replaced(const Argument& text, const std::string& old, const Argument& replacement,
                  bool is_everywhere) {
  Argument result = part_of(text, 0, 0);
  std::size_t at = 0;
  for (std::size_t found = 0;
       (at == 0 || is_everywhere) && (found = text.text.find(old, at)) != std::string::npos;) {
    append(result, part_of(text, at, found - at));
    append(result, replacement);
    at = found + old.size();
  }
  append(result, part_of(text, at));
  return result;
}

}  // namespace

bool matches_shell_pattern(const std::string& text, const std::string& pattern) {
  return ::fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

std::optional<Argument> edited(const Argument& text, std::string_view operation,
                               const Argument& pattern, const Argument& replacement) {
  constexpr std::size_t longest = 1024;  // Trimming takes quadratic time.
  if (!is_known(text.text) || !is_known(pattern.text) || text.text.size() > longest ||
      replacement.text.size() > longest) {
    return std::nullopt;
  }
  if (operation.front() != '/') return without_end(text, operation, pattern.text);
  if (pattern.text.empty() || pattern.text.find_first_of("*?[#%") != std::string::npos) {
    return std::nullopt;
  }
  return replaced(text, pattern.text, replacement, operation == "//");
}

std::vector<Argument> split_argument(const Argument& text, std::string_view separators,
                                     std::size_t most) {
  std::vector<Argument> pieces;
  for (const auto piece : split(text.text, separators)) {
    const auto begin = static_cast<std::size_t>(piece.data() - text.text.data());
    const bool is_last = pieces.size() + 1 == most;
    pieces.push_back(part_of(text, begin, is_last ? std::string::npos : piece.size()));
    if (is_last) break;
  }
  return pieces;
}

}  // namespace countercheck
