#include <fmt/core.h>

#include "rules/families.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

void suggest(Diagnostic& diagnostic, std::string_view suggestion, bool certain) {
  diagnostic.help = certain ? "write " + quote(suggestion) : did_you_mean(suggestion);
  diagnostic.fix = guessed_fix(diagnostic.span, suggestion);
  diagnostic.fix->safe = certain;
}

// The value, on one line, in place of the whole scalar.
std::optional<Fix> join_lines(const Source& source, const Field& field, const Expression& formula) {
  if (!formula.complete || contains(field.value, "//")) return std::nullopt;
  std::vector<std::string_view> lines;
  for (const auto line : split(field.value, "\n")) {
    if (!trim(line).empty()) lines.push_back(trim(line));
  }
  const bool plain = field.node->style != YamlStyle::DoubleQuoted && !field.node->in_flow;
  const char* mark = plain ? "" : "\"";
  std::string comment;
  const auto header =
      slice(source.text, {field.span.begin, line_around(source, field.span.begin).end});
  if (field.node->style == YamlStyle::Block && contains(header, "#")) {
    comment = header.substr(header.find_first_of(" \t"));
  }
  return safe_fix("Join the lines", field.span, mark + join(lines, " ") + mark + comment);
}

// "TCC_HIT[17]" as a select, counting through the records of a built-in hardware counter.
std::string select_for(std::string_view indexed, const Target& target,
                       std::string_view architecture) {
  const auto parts = split(indexed, "[] \t");
  const TableRow* row = target.table.find(parts.front(), architecture);
  const Hardware hardware = hardware_of(architecture, target.release);
  const Block* block = row != nullptr ? find_block(hardware, row->block) : nullptr;
  const Gpu gpu = gpus_for(target, architecture).front();
  const auto shape = block != nullptr ? shape_of(*block, hardware, gpu) : std::nullopt;
  const auto index = parse_decimal(parts.back());
  if (!shape || !shape->sized || !index || shape->records == 1 || *index >= shape->records) {
    return {};
  }
  std::vector<std::string> picks;
  const std::vector<Dimension> axes = dimensions_of(*shape);
  for (const Dimension dimension : axes) {
    if ((*shape)[dimension] < 2) continue;
    picks.push_back(
        fmt::format("{}=[{}]", name_of(dimension), coordinate_of(*shape, axes, *index, dimension)));
  }
  return fmt::format("on {}, write select({},[{}])", truncated(gpu.name), row->name,
                     join(picks, ","));
}

class SyntaxCheck {
 public:
  SyntaxCheck(Check& check, const Counter& counter, const Definition& definition)
      : source_(check.document.source),
        target_(check.target),
        findings_(check.findings),
        counter_(counter),
        definition_(definition),
        formula_(check.definitions.formula(definition.expression.value)) {}

  void run() {
    for (const Diagnostic& fault : formula_.faults) pass_on(fault);
    for (const Node& node : formula_.nodes) {
      for (const Axis& axis : node.axes) {
        if (!axis.dimension) report_dimension(axis.name);
      }
      if (node.kind == NodeKind::Accumulate && !node.accumulation) {
        report_mode(node.word);
      }
    }
  }

 private:
  Diagnostic* open(Rule rule, Span in_formula) {
    Diagnostic* diagnostic =
        findings_.open(rule, findings_.locate(definition_, in_formula), counter_.name.value, {});
    if (diagnostic == nullptr) return nullptr;
    for (const Field& architecture : definition_.architectures) {
      diagnostic->architectures.emplace_back(architecture.value);
    }
    return diagnostic;
  }

  void pass_on(const Diagnostic& fault) {
    Diagnostic* diagnostic = open(fault.rule, fault.span);
    if (diagnostic == nullptr) return;
    diagnostic->message = fault.message;
    diagnostic->help = fault.help;
    diagnostic->fix = fault.fix;
    if (diagnostic->fix) {
      for (Edit& edit : diagnostic->fix->edits) {
        edit.span = findings_.locate(definition_, edit.span);
      }
    }
    for (const Field& architecture : definition_.architectures) {
      if (fault.rule != Rule::IgnoredIndex || !is_targeted(target_, architecture.value)) continue;
      std::string help = select_for(slice(formula_.text, fault.span), target_, architecture.value);
      if (!help.empty()) diagnostic->help = std::move(help);
      break;
    }
    if (fault.rule == Rule::LineBreak || fault.rule == Rule::TrailingLineBreak) {
      diagnostic->fix = join_lines(source_, definition_.expression, formula_);
    }
  }

  void report_dimension(Span span) {
    Diagnostic* diagnostic = open(Rule::UnknownDimension, span);
    if (diagnostic == nullptr) return;
    const auto word = slice(formula_.text, span);
    diagnostic->message =
        word == "DIMENSION_NONE"
            ? "'DIMENSION_NONE' is no dimension: what the profiler does with it is undefined"
            : fmt::format("unknown dimension {}: the profiler aborts", quote(word));
    diagnostic->help = "the dimensions are " + join(WordList(dimension_names).to_vector());
    if (const auto suggestion = suggest_dimension(word)) {
      suggest(*diagnostic, name_of(*suggestion), false);
    }
  }

  void report_mode(Span span) {
    Diagnostic* diagnostic = open(Rule::UnknownAccumulateMode, span);
    if (diagnostic == nullptr) return;
    const auto word = slice(formula_.text, span);
    diagnostic->message =
        fmt::format("unknown accumulate mode {}: the profiler aborts", quote(word));
    diagnostic->help = "the modes are NONE, LOW_RES and HIGH_RES";
    if (const auto suggestion = nearest(word, {"HIGH_RES", "LOW_RES", "NONE"});
        !suggestion.empty()) {
      suggest(*diagnostic, suggestion, lower_case(word) == lower_case(suggestion));
    }
  }

  const Source& source_;
  const Target& target_;
  Findings& findings_;
  const Counter& counter_;
  const Definition& definition_;
  const Expression& formula_;
};

void report_operation(Diagnostic& diagnostic, std::string_view word) {
  diagnostic.message = fmt::format(
      "unknown reduce operation {}: the profiler aborts after the first kernel", quote(word));
  diagnostic.help = "the operations are sum, min, max and avr";
  const std::string lower = lower_case(word);
  if (is_one_of(lower, {"avg", "average", "mean"})) {
    suggest(diagnostic, "avr", true);
  } else if (find_reduction(lower)) {
    suggest(diagnostic, lower, true);
  } else if (const auto suggestion = nearest(word, {"sum", "min", "max", "avr"});
             !suggestion.empty()) {
    suggest(diagnostic, suggestion, false);
  }
}

}  // namespace

void check_syntax(Check& check, const Counter& counter, const Definition& definition) {
  SyntaxCheck(check, counter, definition).run();
}

void check_operations(ArchitectureCheck& check) {
  for (const Symbol* symbol : check.symbols) {
    if (symbol->formula == nullptr) continue;
    for (const Node& node : symbol->formula->nodes) {
      const auto word = slice(symbol->formula->text, node.word);
      if (node.kind != NodeKind::Reduce || node.reduction) continue;
      if (Diagnostic* diagnostic =
              check.file.findings.open_in_formula(Rule::UnknownReduction, *symbol, node.word)) {
        report_operation(*diagnostic, word);
      }
    }
  }
}

}  // namespace countercheck
