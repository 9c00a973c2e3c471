#include "base/csv.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace countercheck {
namespace {

constexpr std::size_t first_buffer_bytes = std::size_t{1} << 17U;
constexpr std::size_t max_row_bytes = std::size_t{16} << 20U;
constexpr int max_title_rows = 20;

char* find_in(char* begin, char* end, char c) {
  void* found = std::memchr(begin, c, static_cast<std::size_t>(end - begin));
  return found != nullptr ? static_cast<char*>(found) : end;
}

std::string_view view(const char* begin, const char* end) {
  return {begin, static_cast<std::size_t>(end - begin)};
}

}  // namespace

CsvReader::CsvReader(std::string path, ByteSource bytes,
                     std::initializer_list<std::string_view> landmarks)
    : path_(std::move(path)), bytes_(std::move(bytes)), buffer_(first_buffer_bytes, '\0') {
  refill();
  const std::string_view head(buffer_.data(), filled_);
  if (contains(head.substr(0, 4096), {"\0", 1})) {
    throw Error(fmt::format("'{}' is binary or UTF-16: save it as CSV in UTF-8", printable(path_)));
  }
  if (starts_with(head, byte_order_mark)) start_ = byte_order_mark.size();
  if (!contains(head, "\n") && contains(head, "\r")) line_end_ = '\r';

  char* begin = nullptr;
  char* end = nullptr;
  for (int row = 0; row < max_title_rows && read_record(begin, end); ++row) {
    const std::string line = lower_case(view(begin, end));
    const auto is_in_line = [&](std::string_view name) { return contains(line, lower_case(name)); };
    if (std::none_of(landmarks.begin(), landmarks.end(), is_in_line)) continue;
    const auto separator = view(begin, end).find_first_of(",;\t");
    if (separator != std::string_view::npos) separator_ = begin[separator];
    split_record(begin, end);
    headings_.clear();
    for (const auto field : fields_) {
      headings_.emplace_back(trim(field));
      columns_.push_back(lower_case(trim(field)));
    }
    for (const auto landmark : landmarks) {
      if (find_column(landmark)) return;
    }
    columns_.clear();
  }
  throw Error(
      fmt::format("'{}' {}", printable(path_),
                  filled_ == 0 && consumed_ == 0
                      ? std::string("is empty")
                      : fmt::format("has no header row with a column {}", *landmarks.begin())));
}

void CsvReader::fail(std::string_view problem) const {
  throw Error(fmt::format("{}:{}: {}", printable(path_), line_, problem));
}

std::optional<std::size_t> CsvReader::find_column(std::string_view name) const {
  const auto found = std::find(columns_.begin(), columns_.end(), lower_case(name));
  if (found == columns_.end()) return std::nullopt;
  if (std::find(found + 1, columns_.end(), *found) != columns_.end()) {
    fail(fmt::format("there are two columns called {}", name));
  }
  return static_cast<std::size_t>(found - columns_.begin());
}

std::size_t CsvReader::column(std::string_view name) const {
  if (const auto found = find_column(name)) return *found;
  fail(fmt::format("there is no column {}", name));
}

// Moves the unread bytes to the front and reads on. False at the end of the file.
bool CsvReader::refill() {
  std::memmove(buffer_.data(), buffer_.data() + start_, filled_ - start_);
  consumed_ += start_;
  filled_ -= start_;
  start_ = 0;
  if (filled_ == buffer_.size()) {
    if (filled_ >= max_row_bytes) fail("the row is longer than 16 MiB: is a quote left open?");
    buffer_.resize(2 * filled_);
  }
  const std::size_t got = bytes_(&buffer_[filled_], buffer_.size() - filled_);
  filled_ += got;
  return got > 0;
}

// A record ends at a line end that has an even number of quotes before it.
bool CsvReader::read_record(char*& begin, char*& end) {
  line_ = next_line_;
  std::size_t scanned = 0;
  bool in_quotes = false;
  for (;;) {
    begin = &buffer_[start_];
    char* const last = &buffer_[filled_];
    end = find_in(begin + scanned, last, line_end_);
    for (char* mark = begin + scanned; (mark = find_in(mark, end, '"')) != end; ++mark) {
      in_quotes = !in_quotes;
    }
    scanned = static_cast<std::size_t>(end - begin);
    terminated_ = end != last;
    if (terminated_) {
      ++next_line_;
      ++scanned;
      if (!in_quotes) break;
    } else if (!refill()) {
      if (in_quotes) fail("the file ends inside a quoted field: it was cut off");
      begin = &buffer_[start_];
      end = begin + scanned;
      break;
    }
  }
  start_ += scanned;
  return scanned > 0;
}

// Quotes are undone in place.
void CsvReader::split_record(char* begin, char* end) {
  fields_.clear();
  // A member would be loaded again after each write to the text.
  const char separator = separator_;
  for (char* at = begin;; ++at) {
    while (at < end && *at == ' ') ++at;
    char* const first = at;
    if (at < end && *at == '"') {
      char* kept = ++at;
      for (;;) {
        char* const mark = find_in(at, end, '"');
        if (kept != at) std::memmove(kept, at, static_cast<std::size_t>(mark - at));
        kept += mark - at;
        at = std::min(mark + 1, end);
        if (at == end || *at != '"') break;
        *kept++ = *at++;
      }
      fields_.emplace_back(first + 1, kept - first - 1);
      while (at < end && *at != separator) ++at;
    } else {
      while (at < end && *at != separator) ++at;
      fields_.emplace_back(first, at - first);
    }
    if (at == end) return;
  }
}

bool CsvReader::next() {
  const auto is_blank = [](std::string_view field) { return trim(field).empty(); };
  char* begin = nullptr;
  char* end = nullptr;
  while (read_record(begin, end)) {
    split_record(begin, end);
    if (std::all_of(fields_.begin(), fields_.end(), is_blank)) continue;
    while (fields_.size() > columns_.size() && is_blank(fields_.back())) fields_.pop_back();
    if (fields_.size() == columns_.size()) return true;
    fail(fmt::format("the row has {}, but the header has {}{}", pluralize(fields_.size(), "field"),
                     columns_.size(), terminated_ ? "" : ": the file was cut off"));
  }
  return false;
}

}  // namespace countercheck
