#include "base/format.hpp"
#include "base/text.hpp"
#include "check/output/annotations.hpp"

namespace countercheck {
namespace {

enum class Part : std::uint8_t { Property, Message };

// '#' because the runner also obeys the older "##[command]" anywhere in a line.
std::string escaped(std::string_view text, Part part) {
  const bool is_property = part == Part::Property;
  std::string out;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '%' || is_line_break(c) || (is_property && (c == ':' || c == ','))) {
      out += fmt::format("%{:02X}", static_cast<unsigned>(c));
    } else {
      out += c == '#' && starts_with(text.substr(i), "##[") ? "# " : std::string(1, c);
    }
  }
  return out;
}

}  // namespace

std::string render_github(const Report& report) {
  std::string out;
  for (const FileReport& file : report.files) {
    const std::string name = printable(file.source->name);
    for (const Diagnostic& diagnostic : file.diagnostics) {
      const Position start = position_of(*file.source, diagnostic.span.begin);
      const Position end = position_of(*file.source, diagnostic.span.end);
      const std::string columns =
          start.line == end.line ? fmt::format(",col={},endColumn={}", start.column, end.column)
                                 : "";
      // GitHub shows only ten annotations of a kind, so the log's line names the place too.
      out += fmt::format(
          "::{} file={},line={},endLine={}{},title=countercheck ({})::{}\n",
          diagnostic.severity == Severity::Note ? "notice" : name_of(diagnostic.severity),
          escaped(name, Part::Property), start.line, end.line, columns, info(diagnostic.rule).id,
          escaped(
              fmt::format("{}:{}:{}: {}", name, start.line, start.column, full_message(diagnostic)),
              Part::Message));
    }
  }
  return out;
}

}  // namespace countercheck
