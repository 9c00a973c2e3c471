// The 'countercheck:' section of a definition file.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "model/definitions/readers.hpp"
#include "model/expression/lexer.hpp"
#include "model/input/keys.hpp"

namespace countercheck {
namespace {

class MetricsReader {
 public:
  explicit MetricsReader(Document& document)
      : document_(document), diagnostics_(document.diagnostics) {}

  void read_section(const YamlNode& section) {
    if (!expect_kind(section, YamlKind::Map, "'countercheck'", "", diagnostics_)) return;
    KeyReader keys(section, metrics_keys, diagnostics_);
    const YamlEntry version = keys.find("version");
    if (version && parse_decimal(version.value->value) != 1) {
      add(diagnostics_, Rule::SchemaVersion, head_of(*version.value),
          "this countercheck reads only version 1 of its section",
          "write 'version: 1', or use a later countercheck");
      return;
    }
    const YamlEntry list =
        keys.require("metrics", Rule::MissingCounters, "there is no 'metrics' list",
                     "add 'metrics:' under 'countercheck'");
    keys.report_unknown("'countercheck'");
    if (!list || !expect_kind(*list.value, YamlKind::Sequence, "'metrics'", "", diagnostics_)) {
      return;
    }
    for (const YamlNode* item : list.value->children) {
      if (expect_kind(*item, YamlKind::Map, "a metric", "", diagnostics_)) read_metric(*item);
    }
  }

 private:
  // Nothing for a key that is absent or empty.
  Field text_of(const YamlEntry& entry) {
    if (!entry || entry.value->kind == YamlKind::Null) return {};
    const bool is_text =
        expect_kind(*entry.value, YamlKind::Scalar, quote(entry.key->value), "", diagnostics_);
    return is_text ? field_of(*entry.value) : Field{};
  }

  YamlEntry required(KeyReader& keys, std::string_view key, Rule rule, std::string_view owner,
                     const char* help) {
    const YamlEntry entry =
        keys.require(key, rule, fmt::format("the {} has no '{}'", owner, key), help);
    if (!entry || !entry.value->children.empty() || !trim(entry.value->value).empty()) return entry;
    add(diagnostics_, rule, entry.key->site, quote(key) + " is empty", help);
    return {};
  }

  void read_metric(const YamlNode& item) {
    const std::size_t first = diagnostics_.size();
    Counter& metric = document_.metrics.emplace_back();
    metric.node = &item;
    KeyReader keys(item, metric_keys, diagnostics_);
    metric.name = text_of(required(keys, "name", Rule::MissingName, "metric",
                                   "add 'name:' with the name to ask for it by"));
    if (metric.name && !is_identifier(metric.name.value)) {
      add(diagnostics_, Rule::InvalidName, metric.name.span,
          "no formula or command could name this metric",
          "use letters, digits and '_', with no digit first");
    }
    metric.unit = text_of(keys.find("unit"));
    const Field description = text_of(keys.find("description"));
    const YamlEntry list =
        required(keys, "definitions", Rule::MissingDefinitions, "metric",
                 "add 'definitions:', and under it '- architectures: […]' with the expression");
    metric.incomplete =
        !list || !expect_kind(*list.value, YamlKind::Sequence, "'definitions'", "", diagnostics_);
    if (!metric.incomplete) {
      for (const YamlNode* definition : list.value->children) read_definition(*definition, metric);
    }
    for (Definition& definition : metric.definitions) definition.description = description;
    keys.report_unknown("a metric");
    set_counter_from(diagnostics_, first, metric.name.value);
  }

  void read_definition(const YamlNode& item, Counter& metric) {
    if (!expect_kind(item, YamlKind::Map, "a definition", "", diagnostics_)) {
      metric.incomplete = true;
      return;
    }
    Definition& definition = metric.definitions.emplace_back();
    definition.node = &item;
    KeyReader keys(item, metric_definition_keys, diagnostics_);
    const YamlEntry list = required(keys, "architectures", Rule::EmptyArchitectures, "definition",
                                    "list at least one, such as 'architectures: [gfx942]'");
    if (list && expect_kind(*list.value, YamlKind::Sequence, "'architectures'", "", diagnostics_)) {
      for (const YamlNode* name : list.value->children) {
        if (!expect_kind(*name, YamlKind::Scalar, "an architecture", "", diagnostics_)) continue;
        definition.architectures.push_back(field_of(*name));
      }
    }
    metric.incomplete |= !list || definition.architectures.empty();
    definition.expression = on_one_line(
        text_of(required(keys, "expression", Rule::MissingEventOrExpression, "definition",
                         "a metric is a formula; define a raw event under 'rocprofiler-sdk'")));
    definition.broken = !definition.expression || keys.take_cut_pieces(*definition.expression.node);
    if (definition.expression) keys.report_unknown("a metric's definition");
  }

  // Only the profiler stops at a line break. Each character keeps its place.
  Field on_one_line(Field formula) {
    if (!contains(formula.value, "\n")) return formula;
    std::string& text = document_.joined_formulas.emplace_back(formula.value);
    for (Token token = next_token(formula.value, 0); token.kind != TokenKind::End;
         token = next_token(formula.value, token.span.end)) {
      if (token.kind != TokenKind::LineFeed && token.kind != TokenKind::Comment) continue;
      std::fill(text.begin() + token.span.begin, text.begin() + token.span.end, ' ');
    }
    formula.value = text;
    return formula;
  }

  Document& document_;
  Diagnostics& diagnostics_;
};

}  // namespace

void read_metrics(const YamlEntry& section, Document& document) {
  const std::size_t first = document.diagnostics.size();
  document.metrics_section = section.value->span;
  MetricsReader(document).read_section(*section.value);
  for (std::size_t i = first; i < document.diagnostics.size(); ++i) {
    document.diagnostics[i].reach = Reach::Counter;
  }
}

}  // namespace countercheck
