#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fnmatch.h>

#include <algorithm>
#include <charconv>

#include "base/utf8.hpp"

namespace countercheck {
namespace {

// Besides the control characters, the marks that reorder or break a line on screen.
bool disturbs_display(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

bool is_one_of(std::string_view word, WordList words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool has_word(std::string_view words, std::string_view word) {
  if (word.empty()) return false;
  for (auto at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    const auto end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) {
      return !contains(word, " ");
    }
  }
  return false;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (auto at = text.find_first_not_of(separators); at != std::string_view::npos;) {
    const auto end = text.find_first_of(separators, at);
    pieces.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string upper_case(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) {
    if (is_lower_case(c)) c = static_cast<char>(c - 'a' + 'A');
  }
  return upper;
}

std::string without_spaces(std::string_view text) {
  std::string kept(text);
  kept.erase(std::remove_if(kept.begin(), kept.end(), is_space), kept.end());
  return kept;
}

bool matches_pattern(std::string_view text, std::string_view pattern) {
  std::string escaped;
  for (const char c : pattern) escaped.append(c == '[' || c == '\\' ? "\\" : "").push_back(c);
  return ::fnmatch(escaped.c_str(), std::string(text).c_str(), 0) == 0;
}

std::optional<std::uint64_t> parse_decimal(std::string_view text) {
  std::uint64_t value = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return value;
}

std::optional<std::uint64_t> parse_whole_number(std::string_view text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const std::string_view rest = text.substr(static_cast<std::size_t>(end - text.data()));
  const bool is_whole =
      rest.empty() || (rest[0] == '.' && rest.find_first_not_of('0', 1) == rest.npos);
  if (error != std::errc() || !is_whole) return std::nullopt;
  return value;
}

std::string join(const std::vector<std::string>& items, std::string_view separator) {
  return fmt::to_string(fmt::join(items, separator));
}

std::string join(const std::vector<std::string_view>& items, std::string_view separator) {
  return fmt::to_string(fmt::join(items, separator));
}

std::string in_prose(const std::vector<std::string>& items, std::size_t most) {
  const std::size_t shown = items.size() > most + 1 ? most : items.size();
  std::string prose;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) prose += i + 1 == items.size() ? " and " : ", ";
    prose += truncated(items[i]);
  }
  if (shown < items.size()) prose += fmt::format(" and {} more", items.size() - shown);
  return prose;
}

std::string pluralize(std::size_t count, std::string_view noun) {
  const char* plural = ends_with(noun, "s") || ends_with(noun, "ch") ? "es" : "s";
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : plural);
}

std::string printable(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~'; };
  std::string shown(text.begin(), std::find_if_not(text.begin(), text.end(), is_plain));
  for (std::size_t at = shown.size(); at < text.size();) {
    const CodePoint point = decode_utf8(text, at);
    if (point.valid && !disturbs_display(point.code)) {
      shown += text.substr(at, point.length);
    } else if (point.code == '\n') {
      shown += "\\n";
    } else if (point.length == 1) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned>(point.code));
    } else {
      shown += fmt::format("\\u{:04x}", static_cast<unsigned>(point.code));
    }
    at += point.length;
  }
  return shown;
}

std::string truncated(std::string_view text, std::size_t most) {
  if (text.size() <= most) return printable(text);
  while (most > 0 && is_continuation(text[most])) --most;
  return printable(text.substr(0, most)) + "…";
}

std::string quote(std::string_view text) { return "'" + truncated(text) + "'"; }

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (std::size_t at = 0; at < text.size();) {
    const CodePoint point = decode_utf8(text, at);
    const auto within = [&](char32_t low, char32_t high) {
      return point.code >= low && point.code <= high;
    };
    const bool wide = within(0x1100, 0x115F) || within(0x2E80, 0xA4CF) || within(0xAC00, 0xD7A3) ||
                      within(0xF900, 0xFAFF) || within(0xFF00, 0xFF60) || within(0x1F300, 0x3FFFD);
    width += wide ? 2 : within(0x300, 0x36F) ? 0 : 1;
    at += point.length;
  }
  return width;
}

std::string on_one_line(std::string_view text, std::size_t most) {
  return truncated(join(split(text, " \t\r\n"), " "), most);
}

std::string_view singular(std::string_view word) {
  if (ends_with(word, "sses")) return word.substr(0, word.size() - 2);
  const bool is_plural = word.size() > 3 && ends_with(word, "s") && !ends_with(word, "ss");
  return is_plural ? word.substr(0, word.size() - 1) : word;
}

std::string short_hash(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325;  // FNV-1a
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return fmt::format("{:08x}", static_cast<std::uint32_t>(hash ^ (hash >> 32U)));
}

}  // namespace countercheck
