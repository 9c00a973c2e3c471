#include "base/format.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "base/uri.hpp"
#include "check/output/annotations.hpp"
#include "check/output/rule_page.hpp"

namespace countercheck {

namespace {

// In a message, SARIF reads "[text](target)" as a link, and "{0}" as a placeholder.
Json message(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (starts_with(text.substr(i), "](")) plain += '\\';
    plain.append(text[i] == '{' || text[i] == '}' ? 2 : 1, text[i]);
  }
  return {{"text", plain}};
}

Json region(const Source& source, Span span) {
  const Position start = position_of(source, span.begin);
  const Position end = position_of(source, span.end);
  return {{"startLine", start.line},
          {"startColumn", start.column},
          {"endLine", end.line},
          {"endColumn", end.column}};
}

Json artifact(const Source& source) { return {{"uri", uri_of(source.name)}}; }

Json physical_location(const Source& source, Span span) {
  return {{"artifactLocation", artifact(source)}, {"region", region(source, span)}};
}

Json fix_of(const Source& source, const Fix& fix) {
  Json replacements = Json::array();
  for (const Edit& edit : fix.edits) {
    replacements.push_back(
        {{"deletedRegion", region(source, edit.span)}, {"insertedContent", {{"text", edit.text}}}});
  }
  const Json change = {{"artifactLocation", artifact(source)},
                       {"replacements", std::move(replacements)}};
  return {{"description", message(fix.title)}, {"artifactChanges", Json::array({change})}};
}

Json result_of(const Source& source, const Diagnostic& diagnostic) {
  const Json location = {{"physicalLocation", physical_location(source, diagnostic.span)}};
  Json related = Json::array();
  for (const Related& other : diagnostic.related) {
    related.push_back({{"id", related.size()},
                       {"message", message(other.message)},
                       {"physicalLocation", physical_location(source, other.span)}});
  }
  Json result = {{"ruleId", info(diagnostic.rule).id},
                 {"ruleIndex", static_cast<std::size_t>(diagnostic.rule)},
                 {"level", name_of(diagnostic.severity)},
                 {"message", message(full_message(diagnostic))},
                 {"locations", Json::array({location})},
                 {"relatedLocations", std::move(related)}};
  if (has_fix(diagnostic, FixChoice::Safe)) {
    result["fixes"] = Json::array({fix_of(source, *diagnostic.fix)});
  }
  return result;
}

std::string first_paragraph(std::string_view page) {
  return join(split(page.substr(0, page.find("\n\n")), "\n"), " ");
}

Json tool() {
  Json rules = Json::array();
  for (const RuleInfo& rule : all_rules()) {
    rules.push_back({{"id", rule.id},
                     {"shortDescription", message(rule.summary)},
                     {"fullDescription", message(first_paragraph(page_of(rule)))},
                     {"help", message(fmt::format("Run 'countercheck rule {}'.", rule.id))},
                     {"defaultConfiguration", {{"level", name_of(rule.severity)}}}});
  }
  return {
      {"driver",
       {{"name", "countercheck"}, {"version", COUNTERCHECK_VERSION}, {"rules", std::move(rules)}}}};
}

}  // namespace

std::string render_sarif(const Report& report) {
  Json results = Json::array();
  for (const FileReport& file : report.files) {
    for (const Diagnostic& diagnostic : file.diagnostics) {
      results.push_back(result_of(*file.source, diagnostic));
    }
  }
  const Json invocation = {{"executionSuccessful", report.unreadable.empty()}};
  Json run = {{"tool", tool()},
              {"invocations", Json::array({invocation})},
              {"columnKind", "unicodeCodePoints"},
              {"results", std::move(results)}};
  Json log = {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
  log["runs"].push_back(std::move(run));
  return json_document(log);
}

}  // namespace countercheck
