#include "report/json.hpp"

namespace countercheck {
namespace {

constexpr auto one_line = JsonWriter::Layout::Inline;

void write_position(JsonWriter& json, Position position) {
  json.begin_object().key("line").integer(position.line);
  json.key("column").integer(position.column).end();
}

void write_range(JsonWriter& json, const Source& source, Span span) {
  json.key("range").begin_object(one_line);
  write_position(json.key("start"), position_of(source, span.begin));
  write_position(json.key("end"), position_of(source, span.end));
  json.end();
}

void write_fix(JsonWriter& json, const Source& source, const Fix& fix) {
  json.begin_object().key("safe").boolean(fix.safe).key("title").text(fix.title);
  json.key("edits").begin_array();
  for (const Edit& edit : fix.edits) {
    write_range(json.begin_object(one_line), source, edit.span);
    json.key("text").text(edit.text).end();
  }
  json.end().end();
}

void write_diagnostic(JsonWriter& json, const Source& source, const Diagnostic& diagnostic) {
  json.begin_object().key("file").text(source.name);
  json.key("rule").text(info(diagnostic.rule).id);
  json.key("severity").text(name_of(diagnostic.severity));
  json.key("message").text(diagnostic.message);
  json.key("notes").texts(diagnostic.notes);
  json.key("help").text(diagnostic.help);
  write_range(json, source, diagnostic.span);
  json.key("counter").text_or_null(diagnostic.counter);
  json.key("architectures").texts(diagnostic.architectures);
  json.key("related").begin_array();
  for (const Related& related : diagnostic.related) {
    json.begin_object(one_line).key("file").text(source.name).key("message").text(related.message);
    write_range(json, source, related.span);
    json.end();
  }
  json.end().key("fix");
  if (diagnostic.fix) {
    write_fix(json, source, *diagnostic.fix);
  } else {
    json.null();
  }
  json.end();
}

}  // namespace

JsonWriter begin_json(const Report& report) {
  JsonWriter json;
  json.begin_object().key("version").integer(1);
  json.key("target").begin_object(one_line).key("rocm").text(report.rocm);
  json.key("table").text(report.table).key("architectures").texts(report.architectures);
  json.key("gpu").text_or_null(report.gpu).end();
  json.key("diagnostics").begin_array();
  for (const FileReport& file : report.files) {
    for (const Diagnostic& diagnostic : file.diagnostics) {
      write_diagnostic(json, *file.source, diagnostic);
    }
  }
  json.end();
  if (!report.unreadable.empty()) json.key("unreadable").texts(report.unreadable);
  json.key("summary").begin_object(one_line);
  json.key("errors").integer(count(report, Severity::Error));
  json.key("warnings").integer(count(report, Severity::Warning));
  json.key("notes").integer(count(report, Severity::Note)).end();
  return json;
}

std::string render_json(const Report& report) { return begin_json(report).end().take(); }

}  // namespace countercheck
