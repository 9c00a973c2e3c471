#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "check/rules/families.hpp"
#include "check/rules/offers.hpp"
#include "check/rules/wording.hpp"
#include "model/expression/lexer.hpp"

namespace countercheck {
namespace {

enum class Intent : std::uint8_t { Guessed, Certain };

void suggest(Diagnostic& diagnostic, std::string_view suggestion, Intent intent) {
  const bool is_certain = intent == Intent::Certain;
  diagnostic.help = is_certain ? "write " + quote(suggestion) : did_you_mean(suggestion);
  diagnostic.fix = guessed_fix(diagnostic.span, suggestion);
  diagnostic.fix->safe = is_certain;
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

/// What can be said of a formula's indices: a rewrite, or why there is none, or nothing.
struct Selects {
  std::string rewrite{};
  std::string obstacle{};
};

// "TCC_HIT[17]" as a select, if it is an instance of a built-in hardware counter.
Selects select_for(std::string_view name, std::uint64_t index, const Target& target,
                   const Gpu& gpu) {
  const TableRow* row = target.table.find(name, gpu.architecture);
  const Hardware hardware = hardware_of(gpu.architecture, target.release);
  const Block* block = row != nullptr ? find_block(hardware, row->block) : nullptr;
  const auto shape = block != nullptr ? shape_of(*block, hardware, gpu) : std::nullopt;
  if (!shape || !shape->sized) return {};
  if ((*shape)[Dimension::Instance] < 2 ||
      index / (*shape)[Dimension::Instance] >= std::max((*shape)[Dimension::Xcc], 1U)) {
    return {"", fmt::format("{} has {}", name, describe(*shape))};
  }
  return {formula_for_instance(name, *shape, index)};
}

// The formula with each such index as a select, if all can be.
Selects with_selects(std::string_view formula, const Target& target, const Gpu& gpu) {
  if (formula.size() > longest_rewritten || contains(formula, "//")) return {};
  std::vector<Edit> edits;
  for (Token name = next_token(formula, 0); name.kind != TokenKind::End;
       name = next_token(formula, name.span.end)) {
    const Token open = next_token(formula, name.span.end);
    if (name.kind != TokenKind::Name || slice(formula, open.span) != "[") continue;
    const Token number = next_token(formula, open.span.end);
    const Token close = next_token(formula, number.span.end);
    const auto index = parse_decimal(slice(formula, number.span));
    if (!index || slice(formula, close.span) != "]") return {};
    Selects select = select_for(slice(formula, name.span), *index, target, gpu);
    if (select.rewrite.empty()) return select;
    edits.push_back({{name.span.begin, close.span.end}, std::move(select.rewrite)});
  }
  const std::string rewrite = as_one_line(edited(formula, make_span(0, formula.size()), edits));
  return {parse_expression(rewrite).complete ? rewrite : ""};
}

// An index means another select on each architecture, so there must be only one.
void offer_selects(Check& check, const WrittenFormula& written, Diagnostic& fault) {
  for (const std::string& architecture : usual_first(written.architectures)) {
    if (!is_targeted(check.target, architecture)) continue;
    const std::string_view text = written.formula.text;
    const Gpu gpu = gpus_for(check.target, architecture).front();
    const auto [rewrite, obstacle] = with_selects(text, check.target, gpu);
    if (!obstacle.empty()) {
      fault.notes.push_back(fmt::format("on {}, {}", truncated(gpu.name), obstacle));
    }
    const Span whole = make_span(0, text.find_last_not_of(" \t\r\n") + 1);
    const Advised advised{written.definition, text, written.is_metric, architecture,
                          written.architectures.size() > 1};
    if (rewrite.empty() ||
        !is_good_advice(check, advised, fault.rule, {whole, rewrite}, Change::SameValues)) {
      return;
    }
    fault.help = fmt::format("on {}, write {}", truncated(gpu.name), rewrite);
    if (written.architectures.size() > 1) {
      fault.help += ", in a definition of its own";
    } else {
      fault.fix = check.replace_formula(written.definition, whole, rewrite);
    }
    return;
  }
}

void report(Check& check, const WrittenFormula& written, const Diagnostic& diagnostic) {
  Finding finding(diagnostic);
  finding.counter = written.counter;
  finding.architectures = written.architectures;
  check.findings.report(std::move(finding), {});
}

// The parser's fault, with the places and the advice that need the file and the target.
Diagnostic placed_fault(Check& check, const WrittenFormula& written, Diagnostic fault) {
  fault.span = check.locate(written.definition, fault.span);
  if (fault.fix) {
    for (Edit& edit : fault.fix->edits) edit.span = check.locate(written.definition, edit.span);
  }
  if (fault.rule == Rule::IgnoredIndex) offer_selects(check, written, fault);
  const bool breaks_line = fault.rule == Rule::LineBreak || fault.rule == Rule::TrailingLineBreak;
  if (breaks_line && written.definition != nullptr) {
    fault.fix = join_lines(check.source, written.definition->expression, written.formula);
  }
  return fault;
}

// For dimensions and modes, counters/parser/raw_ast.hpp: the constructors of RawAST.
Diagnostic unknown_dimension(std::string_view word, Span span) {
  Diagnostic diagnostic = make_diagnostic(Rule::UnknownDimension, span);
  const bool is_none = word == "DIMENSION_NONE";
  diagnostic.message =
      is_none ? "'DIMENSION_NONE' is no dimension" : "unknown dimension " + quote(word);
  diagnostic.consequence =
      is_none ? "what the profiler does with it is undefined" : "the profiler aborts";
  diagnostic.help = fmt::format("the dimensions are {}", fmt::join(dimension_names, ", "));
  if (const auto suggestion = suggest_dimension(word)) {
    suggest(diagnostic, name_of(*suggestion), Intent::Guessed);
  }
  return diagnostic;
}

Diagnostic unknown_mode(std::string_view word, Span span) {
  Diagnostic diagnostic =
      make_diagnostic(Rule::UnknownAccumulateMode, span, "unknown accumulate mode " + quote(word),
                      "the modes are NONE, LOW_RES and HIGH_RES");
  diagnostic.consequence = "the profiler aborts";
  if (const auto suggestion = nearest(word, {"HIGH_RES", "LOW_RES", "NONE"}); !suggestion.empty()) {
    suggest(diagnostic, suggestion,
            lower_case(word) == lower_case(suggestion) ? Intent::Certain : Intent::Guessed);
  }
  return diagnostic;
}

// counters/evaluate_ast.cpp: get_reduce_op_type_from_string.
void report_operation(Diagnostic& diagnostic, std::string_view word) {
  diagnostic.message = "unknown reduce operation " + quote(word);
  diagnostic.consequence = "the profiler aborts after the first kernel";
  diagnostic.help = "the operations are sum, min, max and avr";
  const std::string lower = lower_case(word);
  if (is_one_of(lower, {"avg", "average", "mean"})) {
    suggest(diagnostic, "avr", Intent::Certain);
  } else if (find_reduction(lower)) {
    suggest(diagnostic, lower, Intent::Certain);
  } else if (const auto suggestion = nearest(word, {"sum", "min", "max", "avr"});
             !suggestion.empty()) {
    suggest(diagnostic, suggestion, Intent::Guessed);
  }
}

}  // namespace

void check_syntax(Check& check, const WrittenFormula& written) {
  const Expression& formula = written.formula;
  const auto place = [&](Span span) { return check.locate(written.definition, span); };
  for (const Diagnostic& fault : formula.faults) {
    report(check, written, placed_fault(check, written, fault));
  }
  for (const Node& node : formula.nodes) {
    if (check.findings.is_full()) return;
    for (const Axis& axis : node.axes) {
      if (!axis.dimension) {
        report(check, written, unknown_dimension(slice(formula.text, axis.name), place(axis.name)));
      }
    }
    if (node.kind == NodeKind::Accumulate && !node.accumulation) {
      report(check, written, unknown_mode(slice(formula.text, node.word), place(node.word)));
    }
  }
}

void check_operations(ArchitectureCheck& check) {
  for (const Symbol* symbol : check.symbols) {
    if (symbol->formula == nullptr) continue;
    for (const Node& node : symbol->formula->nodes) {
      const auto word = slice(symbol->formula->text, node.word);
      if (node.kind != NodeKind::Reduce || node.reduction) continue;
      Finding finding = check.in_formula(Rule::UnknownReduction, *symbol, node.word);
      report_operation(finding, word);
      check.report(std::move(finding));
    }
  }
}

}  // namespace countercheck
