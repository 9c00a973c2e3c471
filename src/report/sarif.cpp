#include <fmt/core.h>

#include "report/annotations.hpp"
#include "report/json_writer.hpp"
#include "support/text.hpp"
#include "support/uri.hpp"

namespace countercheck {
namespace {

constexpr auto one_line = JsonWriter::Layout::Inline;

// SARIF reads "[text](target)" in a message as a link.
void write_message(JsonWriter& json, std::string_view key, std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (starts_with(text.substr(i), "](")) plain += '\\';
    plain += text[i];
  }
  json.key(key).begin_object(one_line).key("text").text(plain).end();
}

void write_region(JsonWriter& json, const Source& source, Span span) {
  const Position start = position_of(source, span.begin);
  const Position end = position_of(source, span.end);
  json.begin_object(one_line)
      .key("startLine")
      .integer(start.line)
      .key("startColumn")
      .integer(start.column);
  json.key("endLine").integer(end.line).key("endColumn").integer(end.column).end();
}

void write_artifact(JsonWriter& json, const Source& source) {
  json.key("artifactLocation").begin_object(one_line).key("uri").text(uri_of(source.name)).end();
}

void write_location(JsonWriter& json, const Source& source, Span span) {
  write_artifact(json.key("physicalLocation").begin_object(), source);
  write_region(json.key("region"), source, span);
  json.end();
}

void write_fix(JsonWriter& json, const Source& source, const Fix& fix) {
  write_message(json.key("fixes").begin_array().begin_object(), "description", fix.title);
  write_artifact(json.key("artifactChanges").begin_array().begin_object(), source);
  json.key("replacements").begin_array();
  for (const Edit& edit : fix.edits) {
    write_region(json.begin_object(one_line).key("deletedRegion"), source, edit.span);
    json.key("insertedContent").begin_object().key("text").text(edit.text).end().end();
  }
  json.end().end().end().end().end();
}

void write_result(JsonWriter& json, const Source& source, const Diagnostic& diagnostic) {
  json.begin_object().key("ruleId").text(info(diagnostic.rule).id);
  json.key("ruleIndex").integer(static_cast<std::uint64_t>(diagnostic.rule));
  json.key("level").text(name_of(diagnostic.severity));
  write_message(json, "message", full_message(diagnostic));
  write_location(json.key("locations").begin_array().begin_object(), source, diagnostic.span);
  json.end().end().key("relatedLocations").begin_array();
  for (std::size_t i = 0; i < diagnostic.related.size(); ++i) {
    write_message(json.begin_object().key("id").integer(i), "message",
                  diagnostic.related[i].message);
    write_location(json, source, diagnostic.related[i].span);
    json.end();
  }
  json.end();
  if (diagnostic.fix && diagnostic.fix->safe) write_fix(json, source, *diagnostic.fix);
  json.end();
}

void write_tool(JsonWriter& json) {
  json.key("tool").begin_object().key("driver").begin_object().key("name").text("countercheck");
  json.key("version").text(COUNTERCHECK_VERSION).key("rules").begin_array();
  for (const RuleInfo& rule : all_rules()) {
    write_message(json.begin_object(one_line).key("id").text(rule.id), "shortDescription",
                  rule.summary);
    write_message(json, "help", fmt::format("Run 'countercheck rule {}'.", rule.id));
    json.key("defaultConfiguration")
        .begin_object()
        .key("level")
        .text(name_of(rule.severity))
        .end()
        .end();
  }
  json.end().end().end();
}

}  // namespace

std::string render_sarif(const Report& report) {
  JsonWriter json;
  json.begin_object().key("version").text("2.1.0").key("runs").begin_array().begin_object();
  write_tool(json);
  json.key("invocations").begin_array(one_line).begin_object();
  json.key("executionSuccessful").boolean(report.unreadable.empty()).end().end();
  json.key("columnKind").text("unicodeCodePoints").key("results").begin_array();
  for (const FileReport& file : report.files) {
    for (const Diagnostic& diagnostic : file.diagnostics)
      write_result(json, *file.source, diagnostic);
  }
  return json.end().end().end().end().take();
}

}  // namespace countercheck
