#include "lsp/changes.hpp"

#include <algorithm>
#include <optional>

#include "lsp/wire.hpp"
#include "support/error.hpp"

namespace countercheck {
namespace {

std::uint64_t count_in(const Json& position, const char* key) {
  const Json& value = position.at(key);
  if (!value.is_number_unsigned()) throw Error("a position counts from 0");
  return value.get<std::uint64_t>();
}

// Two stacks of lines that meet at the last edit, so that the next costs only its distance from
// there.
class EditedLines {
 public:
  explicit EditedLines(std::string text) { push_below(std::move(text), true); }

  void replace(const Json& range, const std::string& text) {
    const std::uint64_t first = count_in(range.at("start"), "line");
    const std::uint64_t last = std::max(first, count_in(range.at("end"), "line"));
    for (; above_.size() > first; above_.pop_back()) below_.push_back(std::move(above_.back()));
    for (; above_.size() < first && below_.size() > 1; below_.pop_back()) {
      above_.push_back(std::move(below_.back()));
    }
    std::string lines;
    for (std::size_t line = above_.size(); line <= last && !below_.empty(); ++line) {
      lines += below_.back();
      below_.pop_back();
    }
    Source piece = make_source({}, std::move(lines));
    const std::uint32_t begin =
        offset_of(piece, first - above_.size(), count_in(range["start"], "character"));
    const std::uint32_t end = count_in(range["end"], "line") < first
                                  ? begin
                                  : std::max(begin, offset_of(piece, last - above_.size(),
                                                              count_in(range["end"], "character")));
    push_below(std::move(piece.text.replace(begin, end - begin, text)), below_.empty());
  }

  std::string text() const {
    std::string whole;
    for (const std::string& line : above_) whole += line;
    for (auto line = below_.rbegin(); line != below_.rend(); ++line) whole += *line;
    return whole;
  }

 private:
  // After the last line end of the whole text, there is one more line, even if it is empty.
  void push_below(std::string text, bool is_end) {
    const Source source = make_source({}, std::move(text));
    std::size_t end = source.text.size();
    for (std::size_t line = source.line_starts.size(); line-- > 0;) {
      const std::size_t start = line == 0 ? 0 : source.line_starts[line];
      if (start < end || is_end) below_.push_back(source.text.substr(start, end - start));
      end = start;
    }
  }

  std::vector<std::string> above_;
  std::vector<std::string> below_;  // The nearest last.
};

}  // namespace

std::uint32_t offset_in(const Source& source, const Json& position) {
  return offset_of(source, count_in(position, "line"), count_in(position, "character"));
}

Span span_in(const Source& source, const Json& range) {
  const std::uint32_t begin = offset_in(source, range.at("start"));
  return {begin, std::max(begin, offset_in(source, range.at("end")))};
}

std::string with_changes(std::string text, const Json& changes) {
  std::optional<EditedLines> lines;
  for (const Json& change : changes) {
    const auto& inserted = change.at("text").get_ref<const std::string&>();
    if (!change.contains("range") || change["range"].is_null()) {
      lines.reset();
      text = inserted;
      continue;
    }
    if (!lines) lines.emplace(text);
    lines->replace(change["range"], inserted);
  }
  return lines ? lines->text() : text;
}

}  // namespace countercheck
