#include "lsp/changes.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/utf8.hpp"
#include "lsp/wire.hpp"

namespace countercheck {
namespace {

std::uint64_t count_in(const Json& position, const char* key) {
  const Json& value = position.at(key);
  if (!value.is_number_unsigned()) throw Error("a position counts from 0");
  return value.get<std::uint64_t>();
}

/// A line and a UTF-16 column, from 0.
using LineAndColumn = std::pair<std::uint64_t, std::uint64_t>;

LineAndColumn line_and_column(const Json& position) {
  return {count_in(position, "line"), count_in(position, "character")};
}

// A text in short pieces, so that an edit rewrites one and skips the others by their extents.
class EditedText {
 public:
  explicit EditedText(std::string_view text) : pieces_(cut_up(text)) {}

  void replace(const Json& range, const std::string& text) {
    const LineAndColumn start = line_and_column(range.at("start"));
    const Place begin = find(start);
    const Place end = find(std::max(start, line_and_column(range.at("end"))));
    std::string joined =
        begin.piece->text.substr(0, begin.offset) + text + end.piece->text.substr(end.offset);
    auto rest = end.piece + 1;
    if (ends_with(joined, "\r") && rest != pieces_.end()) joined += (rest++)->text;
    std::vector<Piece> fresh = cut_up(joined);
    // Mostly one takes the place of one, and then the others need not move.
    *begin.piece = std::move(fresh.front());
    pieces_.insert(pieces_.erase(begin.piece + 1, rest), fresh.begin() + 1, fresh.end());
  }

  std::string text() const {
    std::string whole;
    for (const Piece& piece : pieces_) whole += piece.text;
    return whole;
  }

 private:
  struct Piece {
    std::string text;
    ProtocolPosition end;  // Counted from its own start.
  };
  struct Place {
    std::vector<Piece>::iterator piece;
    std::size_t offset;
  };

  // Never inside a character or a CR LF. An empty text is one piece.
  static std::vector<Piece> cut_up(std::string_view text) {
    constexpr std::size_t usual_size = 1024;
    std::vector<Piece> pieces;
    while (pieces.empty() || !text.empty()) {
      std::size_t size = text.size() > 2 * usual_size ? usual_size : text.size();
      while (size < text.size() &&
             (is_continuation(text[size]) || text.substr(size - 1, 2) == "\r\n")) {
        ++size;
      }
      Source piece = make_source({}, std::string(text.substr(0, size)));
      const ProtocolPosition end = protocol_position(piece, static_cast<std::uint32_t>(size));
      pieces.push_back({std::move(piece.text), end});
      text.remove_prefix(size);
    }
    return pieces;
  }

  // A place between two pieces is the end of the first.
  Place find(LineAndColumn wanted) {
    LineAndColumn start;
    auto piece = pieces_.begin();
    for (; piece + 1 != pieces_.end(); ++piece) {
      const auto [lines, columns] = piece->end;
      const LineAndColumn end{start.first + lines, (lines > 0 ? 0 : start.second) + columns};
      if (end >= wanted) break;
      start = end;
    }
    const std::uint64_t line = wanted.first - start.first;
    const std::uint64_t column = wanted.second - (line > 0 ? 0 : start.second);
    return {piece, offset_of(make_source({}, piece->text), line, column)};
  }

  std::vector<Piece> pieces_;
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
  std::optional<EditedText> edited;
  for (const Json& change : changes) {
    const auto& inserted = change.at("text").get_ref<const std::string&>();
    if (!change.contains("range") || change["range"].is_null()) {
      edited.reset();
      text = inserted;
      continue;
    }
    if (!edited) edited.emplace(text);
    edited->replace(change["range"], inserted);
  }
  return edited ? edited->text() : text;
}

}  // namespace countercheck
