#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/fix/fix.hpp"

namespace countercheck {
namespace {

constexpr std::size_t context_lines = 3;

struct DiffLine {
  char mark;  // ' ', '-' or '+'.
  std::string_view text;
};

// With its line feed.
std::string_view line_at(std::string_view text, std::size_t at) {
  const auto end = text.find('\n', at);
  return text.substr(at, end == std::string_view::npos ? end : end + 1 - at);
}

// A line is unchanged if it starts where an equal one did, so no search is needed.
std::vector<DiffLine> compare_lines(std::string_view original, const Fixed& fixed) {
  std::vector<DiffLine> lines;
  std::vector<DiffLine> added;
  std::size_t old_at = 0;
  const auto catch_up = [&](std::size_t end) {
    for (; old_at < end; old_at += lines.back().text.size()) {
      lines.push_back({'-', line_at(original, old_at)});
    }
    lines.insert(lines.end(), added.begin(), added.end());
    added.clear();
  };
  for (std::size_t at = 0; at < fixed.text.size();) {
    const auto line = line_at(fixed.text, at);
    const std::uint32_t origin = fixed.origins[at];
    at += line.size();
    if (origin != Fixed::inserted && origin >= old_at &&
        (origin == 0 || original[origin - 1] == '\n') && line_at(original, origin) == line) {
      catch_up(origin);
      lines.push_back({' ', line});
      old_at += line.size();
    } else {
      added.push_back({'+', line});
    }
  }
  catch_up(original.size());
  return lines;
}

}  // namespace

std::string unified_diff(std::string_view name, std::string_view original, const Fixed& fixed) {
  if (fixed.text == original) return {};
  const std::vector<DiffLine> lines = compare_lines(original, fixed);
  std::vector<bool> shown(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::size_t end =
        lines[i].mark == ' ' ? 0 : std::min(lines.size(), i + context_lines + 1);
    for (std::size_t k = i - std::min(i, context_lines); k < end; ++k) shown[k] = true;
  }
  // The tab tells patch where a name with spaces ends.
  std::string out =
      fmt::format("--- {0}{1}\n+++ {0}{1}\n", printable(name), contains(name, " ") ? "\t" : "");
  std::size_t old_line = 1;
  std::size_t new_line = 1;
  for (std::size_t i = 0; i < lines.size();) {
    const std::size_t old_start = old_line;
    const std::size_t new_start = new_line;
    const bool in_hunk = shown[i];
    std::string hunk;
    for (; i < lines.size() && shown[i] == in_hunk; ++i) {
      old_line += lines[i].mark != '+' ? 1 : 0;
      new_line += lines[i].mark != '-' ? 1 : 0;
      if (!in_hunk) continue;
      hunk.append(1, lines[i].mark).append(lines[i].text);
      if (!ends_with(hunk, "\n")) hunk += "\n\\ No newline at end of file\n";
    }
    if (!in_hunk) continue;
    out += fmt::format("@@ -{},{} +{},{} @@\n{}", old_start, old_line - old_start, new_start,
                       new_line - new_start, hunk);
  }
  return out;
}

}  // namespace countercheck
