#include "base/source.hpp"

#include <algorithm>
#include <numeric>

#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace countercheck {
namespace {

constexpr std::size_t block_size = 256;

std::uint32_t count_continuations(std::string_view text) {
  return static_cast<std::uint32_t>(std::count_if(text.begin(), text.end(), is_continuation));
}

std::uint32_t code_points_before(const Source& source, std::uint32_t offset) {
  const std::size_t block = offset / block_size;
  const std::uint32_t earlier = source.continuations[block];
  if (earlier == source.continuations.back()) return offset - earlier;
  const auto rest = slice(source.text, make_span(block * block_size, offset));
  return offset - earlier - count_continuations(rest);
}

}  // namespace

Source make_source(std::string name, std::string text) {
  Source source{std::move(name), std::move(text), {}, {}, {}};
  const std::string_view all = source.text;
  source.line_starts.push_back(starts_with(all, byte_order_mark) ? 3 : 0);
  // Counts for each block first, and then for all before it.
  source.continuations.resize(all.size() / block_size + 2);
  for (std::size_t at = 0; at < all.size(); ++at) {
    const auto byte = static_cast<unsigned char>(all[at]);
    if (byte >= ' ' && byte <= '~') continue;
    if (byte == '\n' || (byte == '\r' && source.text[at + 1] != '\n')) {
      source.line_starts.push_back(static_cast<std::uint32_t>(at + 1));
    } else if (byte >= 0xF0) {
      source.wide_starts.push_back(static_cast<std::uint32_t>(at));
    } else if (is_continuation(all[at])) {
      ++source.continuations[at / block_size + 1];
    }
  }
  std::partial_sum(source.continuations.begin(), source.continuations.end(),
                   source.continuations.begin());
  return source;
}

Position position_of(const Source& source, std::uint32_t offset) {
  const auto& starts = source.line_starts;
  offset = std::clamp(offset, starts.front(), static_cast<std::uint32_t>(source.text.size()));
  const auto next = std::upper_bound(starts.begin(), starts.end(), offset);
  return {static_cast<std::uint32_t>(next - starts.begin()),
          code_points_before(source, offset) - code_points_before(source, *(next - 1)) + 1};
}

std::uint32_t utf16_column_of(const Source& source, std::uint32_t offset) {
  const Position position = position_of(source, offset);
  const auto& wide = source.wide_starts;
  const auto first =
      std::lower_bound(wide.begin(), wide.end(), source.line_starts[position.line - 1]);
  return position.column +
         static_cast<std::uint32_t>(std::lower_bound(first, wide.end(), offset) - first);
}

Span line_span(const Source& source, std::uint32_t line) {
  const auto& starts = source.line_starts;
  Span span = make_span(starts[line - 1], line < starts.size() ? starts[line] : source.text.size());
  while (!is_empty(span) && is_line_break(source.text[span.end - 1])) --span.end;
  return span;
}

Span line_around(const Source& source, std::uint32_t offset) {
  return line_span(source, position_of(source, offset).line);
}

std::string_view line_end_of(const Source& source) {
  if (source.line_starts.size() < 2) return "\n";
  return slice(source.text, {line_span(source, 1).end, source.line_starts[1]});
}

bool is_readable_text(const Source& source, Diagnostics& diagnostics, std::string_view reader) {
  const std::string_view text = source.text;
  if (text.size() > max_input_bytes) {
    add(diagnostics, Rule::LimitExceeded, {}, "the file is larger than 16 MiB and is not checked");
    return false;
  }
  if (looks_like_utf16(text)) {
    add(diagnostics, Rule::BadEncoding, {},
        fmt::format("the file is UTF-16, which {} cannot read", reader),
        "save it as UTF-8, or convert it with 'iconv -f UTF-16 -t UTF-8'");
    return false;
  }
  if (const auto nul = text.find('\0'); nul != std::string_view::npos) {
    add(diagnostics, Rule::BadEncoding, {},
        fmt::format("the file is binary, not text: it has a NUL byte at offset {}", nul));
    return false;
  }
  for (std::size_t at = 0; at < text.size();) {
    const CodePoint point = decode_utf8(text, at);
    if (!point.valid) {
      add(diagnostics, Rule::BadEncoding, make_span(at, at + 1),
          fmt::format("byte 0x{:02X} is not UTF-8 text, so {} cannot read the file",
                      static_cast<unsigned>(point.code), reader),
          "save the file as UTF-8");
      return false;
    }
    at += point.length;
  }
  return true;
}

}  // namespace countercheck
