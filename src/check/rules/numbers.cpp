// Numbers that the profiler reads otherwise than they are written (counters/parser/scanner.l:
// NUMBER), and divisors that are always 0 (counters/evaluate_ast.cpp: evaluate).
#include "model/expression/numbers.hpp"

#include <map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/rules/families.hpp"
#include "check/rules/offers.hpp"
#include "check/rules/wording.hpp"

namespace countercheck {

namespace {

/// The value of a node or a counter, if it never changes.
using FixedValue = std::optional<double>;

std::string bracketed_if_compound(const std::string& text) {
  return text.find_first_of("*/") == std::string::npos || (text[0] == '(' && text.back() == ')')
             ? text
             : "(" + text + ")";
}

// The literal's exact value in integers. "X*0.5" becomes "X/2", so the edit may take the operator.
Edit in_integers(const Expression& formula, std::uint32_t index, const Fraction& value) {
  const Node& literal = formula.nodes[index];
  // A right operand stands directly before its operator's node.
  const Node* parent = index + 1 < formula.nodes.size() ? &formula.nodes[index + 1] : nullptr;
  const bool is_factor = parent != nullptr && parent->right == index &&
                         (parent->kind == NodeKind::Multiply || parent->kind == NodeKind::Divide) &&
                         literal.outer == literal.span &&
                         trim(slice(formula.text, {parent->word.end, literal.span.begin})).empty();
  const std::string top = bracketed_if_compound(value.numerator);
  const std::string bottom = bracketed_if_compound(value.denominator);
  if (bottom == "1") return {literal.span, top};
  if (!is_factor) return {literal.span, fmt::format("({}/{})", top, bottom)};
  const bool divides = parent->kind == NodeKind::Divide;
  const std::string& times = divides ? bottom : top;
  const std::string& over = divides ? top : bottom;
  // A line break would need the indentation of its line.
  const std::string gap = parent->word.end < literal.span.begin ? " " : "";
  std::vector<std::string> steps;
  if (times != "1") steps.push_back("*" + gap + times);
  if (over != "1") steps.push_back("/" + gap + over);
  return {{parent->word.begin, literal.span.end}, join(steps, gap)};
}

double check_literal(ArchitectureCheck& check, const Symbol& symbol, std::uint32_t index) {
  const Expression& formula = *symbol.formula;
  const Span span = formula.nodes[index].span;
  const auto literal = slice(formula.text, span);
  const std::int32_t read = profiler_value(literal);
  const double plain = plain_value(literal);
  if (plain == read || symbol.is_metric || check.file.findings.is_full()) return plain;
  Finding finding = check.in_formula(Rule::TruncatedNumber, symbol, span);
  const bool wraps = literal.find_first_of(".eE") == std::string_view::npos;
  finding.message = fmt::format(
      "{} is read as {}: the profiler {}", quote(literal), read,
      wraps ? "wraps numbers above 2147483647" : "keeps only a number's leading digits");
  finding.help = "write it as a product or quotient of integers up to 2147483647";
  const auto value = exact_fraction(literal);
  const Edit edit = value ? in_integers(formula, index, *value) : Edit();
  if (value &&
      is_good_advice(check.file, advised_in(check, symbol), finding.rule, edit, Change::Spelling)) {
    constexpr std::size_t longest_shown = 200;
    const Span whole = formula.nodes.back().outer;
    finding.help = formula.complete && formula.text.size() <= longest_shown
                       ? "write " + printable(as_one_line(edited(formula.text, whole, {edit})))
                       : fmt::format("write {} in place of {}", quote(edit.text),
                                     quote(slice(formula.text, edit.span)));
    finding.fix = safe_fix("Write the number in integers",
                           check.file.locate(symbol.site.definition, edit.span), edit.text);
  }
  check.report(std::move(finding));
  return plain;
}

FixedValue fold(ArchitectureCheck& check, const Symbol& symbol, const Node& node, FixedValue left,
                FixedValue right) {
  if (node.kind == NodeKind::Divide && right == 0.0) {
    Finding finding =
        check.in_formula(Rule::DivisionByZero, symbol, symbol.formula->nodes[node.right].outer);
    finding.message = "this divisor is always 0";
    finding.consequence = "the profiler gives 0 for the quotient";
    finding.help = "correct the divisor";
    check.report(std::move(finding));
    return std::nullopt;
  }
  if (node.kind == NodeKind::Multiply && (left == 0.0 || right == 0.0)) return 0;
  if (left && right) return apply(node.kind, *left, *right);
  return std::nullopt;
}

// `counters` has the values of the fixed ones that the formula uses.
FixedValue check_numbers_of(ArchitectureCheck& check, const Symbol& symbol,
                            const std::map<const Symbol*, double>& counters) {
  const auto& nodes = symbol.formula->nodes;
  std::vector<FixedValue> values(nodes.size());
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    const Node& node = nodes[i];
    if (node.kind == NodeKind::Number) {
      values[i] = check_literal(check, symbol, i);
    } else if (is_binary(node.kind)) {
      values[i] = fold(check, symbol, node, values[node.left], values[node.right]);
    } else if (const auto fixed = counters.find(symbol.operands[i]); fixed != counters.end()) {
      values[i] = fixed->second;
    }
  }
  return symbol.formula->complete ? values.back() : std::nullopt;
}

}  // namespace

void check_numbers(ArchitectureCheck& check) {
  std::map<const Symbol*, double> counters;
  for (const Symbol* symbol : in_linked_order(check.symbols)) {
    if (symbol->formula == nullptr) continue;
    if (const FixedValue value = check_numbers_of(check, *symbol, counters)) {
      counters[symbol] = *value;
    }
  }
}

}  // namespace countercheck
