#include "lsp/replies.hpp"

#include <algorithm>

#include "lsp/features.hpp"
#include "lsp/wire.hpp"
#include "support/files.hpp"
#include "support/uri.hpp"

namespace countercheck::cli {
namespace {

void write_location(JsonWriter& json, const std::string& uri, const Source& source, Span span) {
  write_range(json.begin_object().key("uri").text(uri).key("range"), source, span);
  json.end();
}

void write_diagnostic(JsonWriter& json, const std::string& uri, const Source& source,
                      const Diagnostic& diagnostic) {
  write_range(json.begin_object().key("range"), source, diagnostic.span);
  json.key("severity").integer(3 - static_cast<std::uint64_t>(diagnostic.severity));
  json.key("code").text(info(diagnostic.rule).id).key("source").text("countercheck");
  json.key("message").text(full_message(diagnostic)).key("relatedInformation").begin_array();
  for (const Related& related : diagnostic.related) {
    write_location(json.begin_object().key("message").text(related.message).key("location"), uri,
                   source, related.span);
    json.end();
  }
  json.end().end();
}

}  // namespace

void write_capabilities(JsonWriter& json) {
  constexpr std::uint64_t whole_text = 1;
  json.begin_object().key("serverInfo").begin_object().key("name").text("countercheck");
  json.key("version").text(COUNTERCHECK_VERSION).end().key("capabilities").begin_object();
  json.key("positionEncoding").text("utf-16").key("textDocumentSync").begin_object();
  json.key("openClose")
      .boolean(true)
      .key("change")
      .integer(whole_text)
      .key("save")
      .boolean(true)
      .end();
  json.key("completionProvider")
      .begin_object()
      .key("triggerCharacters")
      .texts(split("( [ ,"))
      .end();
  for (const auto feature : split("hover definition documentSymbol codeAction")) {
    json.key(std::string(feature) + "Provider").boolean(true);
  }
  json.end().end();
}

void write_diagnostics(JsonWriter& json, const std::string& uri, const FileReport& file) {
  json.begin_array();
  for (const Diagnostic& diagnostic : file.diagnostics)
    write_diagnostic(json, uri, *file.source, diagnostic);
  json.end();
}

void write_code_actions(JsonWriter& json, const std::string& uri, const FileReport& file,
                        Span range) {
  const Source& source = *file.source;
  // A fix is offered anywhere on its finding's lines.
  const Span lines{line_around(source, range.begin).begin, line_around(source, range.end).end};
  json.begin_array();
  for (const Diagnostic& diagnostic : file.diagnostics) {
    if (!diagnostic.fix || diagnostic.span.end < lines.begin || diagnostic.span.begin > lines.end)
      continue;
    json.begin_object().key("title").text(diagnostic.fix->title).key("kind").text("quickfix");
    write_diagnostic(
        json.key("isPreferred").boolean(diagnostic.fix->safe).key("diagnostics").begin_array(), uri,
        source, diagnostic);
    json.end().key("edit").begin_object().key("changes").begin_object().key(uri).begin_array();
    for (const Edit& edit : diagnostic.fix->edits) {
      write_range(json.begin_object().key("newText").text(edit.text).key("range"), source,
                  edit.span);
      json.end();
    }
    json.end().end().end().end();
  }
  json.end();
}

void write_completions(JsonWriter& json, const Checked& checked, std::uint32_t offset) {
  json.begin_array();
  for (const Completion& item : complete(checked, offset)) {
    json.begin_object()
        .key("label")
        .text(item.label)
        .key("kind")
        .integer(static_cast<std::uint64_t>(item.kind));
    if (item.kind == ItemKind::Property) json.key("insertText").text(item.label + ":");
    if (!item.detail.empty()) json.key("detail").text(item.detail);
    json.end();
  }
  json.end();
}

void write_hover(JsonWriter& json, const Checked& checked, std::uint32_t offset) {
  const std::string text = hover(checked, offset);
  if (text.empty()) return void(json.null());
  // Longer than any run of backticks that a description could close it with.
  std::string fence = "```";
  while (contains(text, fence)) fence += fence;
  json.begin_object().key("contents").begin_object().key("kind").text("markdown");
  json.key("value").text(fence + "text\n" + text + fence).end().end();
}

void write_definitions(JsonWriter& json, const std::string& uri, const Checked& checked,
                       std::uint32_t offset) {
  json.begin_array();
  for (const Place& place : definitions_of(checked, offset)) {
    const bool here = place.source == checked.file.source.get();
    write_location(json, here ? uri : uri_of(absolute_path(place.source->name)), *place.source,
                   place.span);
  }
  json.end();
}

void write_outline(JsonWriter& json, const Document& document) {
  constexpr std::uint64_t variable = 13;
  json.begin_array();
  for (const Counter& counter : document.counters) {
    if (trim(counter.name.value).empty()) continue;
    std::vector<std::string> architectures;
    for (const Definition& definition : counter.definitions) {
      for (const Field& name : definition.architectures) architectures.emplace_back(name.value);
    }
    const Span entry = counter.node->site;
    const Span name = counter.node->is_alias ? entry : counter.name.node->site;
    json.begin_object().key("name").text(counter.name.value).key("kind").integer(variable);
    json.key("detail").text(in_prose(architectures, 4));
    write_range(json.key("range"), document.source,
                {std::min(entry.begin, name.begin), std::max(entry.end, name.end)});
    write_range(json.key("selectionRange"), document.source, name);
    json.end();
  }
  json.end();
}

}  // namespace countercheck::cli
