#include "lsp/replies.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/uri.hpp"
#include "lsp/features.hpp"
#include "lsp/wire.hpp"

namespace countercheck {

namespace {

Json position_as_json(const Source& source, std::uint32_t offset) {
  const ProtocolPosition position = protocol_position(source, offset);
  return {{"line", position.line}, {"character", position.character}};
}

Json range_as_json(const Source& source, Span span) {
  return {{"start", position_as_json(source, span.begin)},
          {"end", position_as_json(source, span.end)}};
}

Json location_as_json(const std::string& uri, const Source& source, Span span) {
  return {{"uri", uri}, {"range", range_as_json(source, span)}};
}

int lsp_severity(Severity severity) {
  constexpr int error = 1;
  constexpr int warning = 2;
  constexpr int information = 3;
  if (severity == Severity::Error) return error;
  return severity == Severity::Warning ? warning : information;
}

Json diagnostic_as_json(const std::string& uri, const Source& source,
                        const Diagnostic& diagnostic) {
  Json related = Json::array();
  for (const Related& other : diagnostic.related) {
    related.push_back(
        {{"message", other.message}, {"location", location_as_json(uri, source, other.span)}});
  }
  return {{"range", range_as_json(source, diagnostic.span)},
          {"severity", lsp_severity(diagnostic.severity)},
          {"code", info(diagnostic.rule).id},
          {"source", "countercheck"},
          {"message", full_message(diagnostic)},
          {"relatedInformation", std::move(related)}};
}

Json code_action(const std::string& uri, const Source& source, const Diagnostic& diagnostic) {
  Json edits = Json::array();
  for (const Edit& edit : diagnostic.fix->edits) {
    edits.push_back({{"newText", edit.text}, {"range", range_as_json(source, edit.span)}});
  }
  Json action = {{"title", diagnostic.fix->title},
                 {"kind", "quickfix"},
                 {"isPreferred", diagnostic.fix->safe}};
  action["diagnostics"].push_back(diagnostic_as_json(uri, source, diagnostic));
  action["edit"]["changes"][uri] = std::move(edits);
  return action;
}

Json symbol_as_json(const Source& source, const Counter& counter) {
  constexpr int variable = 13;
  std::vector<std::string> architectures;
  append_architectures(counter, architectures);
  const Span entry = counter.node->site;
  const Span name = counter.node->is_alias ? entry : counter.name.node->site;
  const Span whole{std::min(entry.begin, name.begin), std::max(entry.end, name.end)};
  return {{"name", counter.name.value},
          {"kind", variable},
          {"detail", in_prose(architectures, 4)},
          {"range", range_as_json(source, whole)},
          {"selectionRange", range_as_json(source, name)}};
}

}  // namespace

Json capabilities_reply() {
  constexpr int whole_text = 1;
  Json capabilities = {{"positionEncoding", "utf-16"}};
  capabilities["textDocumentSync"] = {{"openClose", true}, {"change", whole_text}, {"save", true}};
  capabilities["completionProvider"]["triggerCharacters"] = Json::array({"(", "[", ","});
  for (const char* provider :
       {"hoverProvider", "definitionProvider", "documentSymbolProvider", "codeActionProvider"}) {
    capabilities[provider] = true;
  }
  return {{"serverInfo", {{"name", "countercheck"}, {"version", COUNTERCHECK_VERSION}}},
          {"capabilities", std::move(capabilities)}};
}

Json diagnostics_reply(const std::string& uri, const FileReport& file) {
  Json all = Json::array();
  for (const Diagnostic& diagnostic : file.diagnostics) {
    all.push_back(diagnostic_as_json(uri, *file.source, diagnostic));
  }
  return all;
}

Json code_actions_reply(const std::string& uri, const FileReport& file, Span range) {
  const Source& source = *file.source;
  // A fix is offered anywhere on its finding's lines.
  const Span lines{line_around(source, range.begin).begin, line_around(source, range.end).end};
  Json actions = Json::array();
  for (const Diagnostic& diagnostic : file.diagnostics) {
    const bool is_near = diagnostic.span.end >= lines.begin && diagnostic.span.begin <= lines.end;
    if (diagnostic.fix && is_near) actions.push_back(code_action(uri, source, diagnostic));
  }
  return actions;
}

Json completions_reply(const Checked& checked, std::uint32_t offset) {
  Json items = Json::array();
  for (const Completion& completion : complete(checked, offset)) {
    Json item = {{"label", completion.label}, {"kind", static_cast<int>(completion.kind)}};
    if (completion.kind == ItemKind::Property) item["insertText"] = completion.label + ":";
    if (!completion.detail.empty()) item["detail"] = completion.detail;
    if (!completion.documentation.empty()) item["documentation"] = completion.documentation;
    items.push_back(std::move(item));
  }
  return items;
}

Json hover_reply(const Checked& checked, std::uint32_t offset) {
  const std::string text = hover(checked, offset);
  if (text.empty()) return nullptr;
  // Longer than any run of backticks that a description could close it with.
  std::string fence = "```";
  while (contains(text, fence)) fence += fence;
  return {{"contents", {{"kind", "markdown"}, {"value", fence + "text\n" + text + fence}}}};
}

Json definitions_reply(const std::string& uri, const Checked& checked, std::uint32_t offset) {
  Json locations = Json::array();
  for (const Place& place : definitions_of(checked, offset)) {
    const bool here = place.source == checked.file.source.get();
    locations.push_back(location_as_json(here ? uri : uri_of(absolute_path(place.source->name)),
                                         *place.source, place.span));
  }
  return locations;
}

Json outline_reply(const Checked& checked) {
  Json symbols = Json::array();
  const Document* document = document_of(checked);
  if (document == nullptr) return symbols;
  for (const Counter* counter : counters_and_metrics(*document)) {
    if (!trim(counter->name.value).empty()) {
      symbols.push_back(symbol_as_json(document->source, *counter));
    }
  }
  return symbols;
}

}  // namespace countercheck
