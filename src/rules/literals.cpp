// Numbers, constants and indices that the profiler reads otherwise than they are written.
#include <fmt/core.h>

#include "catalog/constants.hpp"
#include "catalog/shape.hpp"
#include "catalog/traits.hpp"
#include "expression/numbers.hpp"
#include "rules/advice.hpp"
#include "rules/families.hpp"
#include "rules/wording.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

constexpr std::uint64_t max_index = 63;
constexpr const char* one_select_each =
    "write one select for each index, and add them up or make each a counter";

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
  const std::string gap(slice(formula.text, {parent->word.end, literal.span.begin}));
  return {{parent->word.begin, literal.span.end},
          (times == "1" ? "" : "*" + gap + times + (over == "1" ? "" : gap)) +
              (over == "1" ? "" : "/" + gap + over)};
}

class LiteralCheck {
 public:
  LiteralCheck(ArchitectureCheck& check, const Symbol& symbol)
      : check_(check), symbol_(symbol), formula_(*symbol.formula) {}

  /// `fixed` has, by symbol index, the value of each counter so far that never changes.
  void run(std::vector<std::optional<double>>& fixed) {
    values_.assign(formula_.nodes.size(), std::nullopt);
    for (std::uint32_t i = 0; i < formula_.nodes.size(); ++i) {
      const Node& node = formula_.nodes[i];
      if (node.kind == NodeKind::Number) check_number(i);
      if (is_binary(node.kind)) fold(i);
      if (node.kind == NodeKind::Select) check_select(i);
      if (!node.axes.empty()) check_support(node);
      if (const Symbol* operand = symbol_.operands[i]) {
        check_operand(node, *operand);
        values_[i] = fixed[operand->index];
      }
    }
    if (formula_.complete) fixed[symbol_.index] = values_.back();
  }

 private:
  Diagnostic* open(Rule rule, Span span) {
    return check_.file.findings.open_in_formula(rule, symbol_, span);
  }
  std::string_view text(Span span) const { return slice(formula_.text, span); }

  void check_number(std::uint32_t index) {
    const Span span = formula_.nodes[index].span;
    const std::int32_t read = profiler_value(text(span));
    values_[index] = plain_value(text(span));
    if (*values_[index] == read) return;
    Diagnostic* diagnostic = open(Rule::TruncatedNumber, span);
    if (diagnostic == nullptr) return;
    const bool wraps = text(span).find_first_of(".eE") == std::string_view::npos;
    diagnostic->message = fmt::format(
        "{} is read as {}: the profiler {}", quote(text(span)), read,
        wraps ? "wraps numbers above 2147483647" : "keeps only a number's leading digits");
    diagnostic->help = "write it as a product or quotient of integers up to 2147483647";
    const auto value = exact_fraction(text(span));
    if (!value) return;
    const Edit edit = in_integers(formula_, index, *value);
    diagnostic->help = "write " + with_edit(formula_.text, edit);
    diagnostic->fix =
        safe_fix("Write the number in integers",
                 check_.file.findings.locate(*symbol_.site.definition, edit.span), edit.text);
  }

  void fold(std::uint32_t index) {
    const Node& node = formula_.nodes[index];
    const auto& left = values_[node.left];
    const auto& right = values_[node.right];
    if (node.kind == NodeKind::Divide && right == 0.0) {
      if (Diagnostic* diagnostic = open(Rule::DivisionByZero, formula_.nodes[node.right].outer)) {
        diagnostic->message = "this divisor is always 0, so the profiler gives 0 for the quotient";
        diagnostic->help = "correct the divisor";
      }
    } else if (node.kind == NodeKind::Multiply && (left == 0.0 || right == 0.0)) {
      values_[index] = 0;
    } else if (left && right) {
      values_[index] = apply(node.kind, *left, *right);
    }
  }

  void check_operand(const Node& node, const Symbol& operand) {
    if (operand.kind == SymbolKind::Constant && find_constant(operand.name)->always_zero) {
      if (Diagnostic* diagnostic = open(Rule::ZeroConstant, node.name)) {
        diagnostic->message =
            fmt::format("{} is always 0: the profiler knows the name but never fills it in",
                        quote(operand.name));
        diagnostic->help =
            operand.name == "num_xcc"
                ? "count the XCCs with reduce(GRBM_COUNT*0+1,sum), or write the number"
                : "write the number for your GPU";
      }
    }
    if (has_trait(operand.name, Trait::AccumulatesPrevious) &&
        operand.kind == SymbolKind::Hardware) {
      if (Diagnostic* diagnostic = open(Rule::AccumPrev, node.name)) {
        describe_accum_prev(*diagnostic, operand.name);
      }
    }
    if (operand.provisional) {
      if (Diagnostic* diagnostic = open(Rule::CounterOfLaterRelease, node.name)) {
        describe_later_release(*diagnostic, operand.name, check_.file.target);
      }
    }
  }

  void check_support(const Node& node) {
    const Release& release = check_.file.target.release;
    if (release.rules->select != SelectSupport::None) return;
    if (Diagnostic* diagnostic = open(Rule::InvalidSelect, node.axes.front().name)) {
      diagnostic->message = describe_release(release.name) + " parses dimensions but ignores them";
      diagnostic->help = "use ROCm 6.4 or later";
    }
  }

  void check_select(std::uint32_t index) {
    Shape seen;
    for (const Axis& axis : formula_.nodes[index].axes) {
      if (!axis.dimension) continue;
      if (seen[*axis.dimension]++ == 0) {
        check_indices(index, axis);
      } else if (Diagnostic* diagnostic = open(Rule::InvalidSelect, axis.name)) {
        diagnostic->message = fmt::format(
            "{} is listed twice: the profiler uses only the first index", name_of(*axis.dimension));
        diagnostic->help = one_select_each;
      }
    }
  }

  void check_indices(std::uint32_t index, const Axis& axis) {
    const ReleaseRules& rules = *check_.file.target.release.rules;
    const auto list = text(axis.indices);
    const auto indices = selected_indices(list);
    const std::uint64_t limit =
        axis.dimension == Dimension::Instance ? rules.max_instance_index : max_index;
    if (!indices) {
      if (Diagnostic* diagnostic = open(Rule::InvalidSelect, axis.indices)) {
        diagnostic->message = "select takes no range: the profiler aborts after the first kernel";
        diagnostic->help = one_select_each;
      }
    } else if (indices->back() > limit) {
      if (Diagnostic* diagnostic = open(Rule::IndexOutOfRange, axis.indices)) {
        diagnostic->message =
            fmt::format("select takes no index above {}: the profiler {}", limit,
                        indices->back() >> 31U != 0 ? "wraps it" : "aborts after the first kernel");
        diagnostic->help =
            "each dimension counts from 0 on its own: pick DIMENSION_XCC and the "
            "index within it";
      }
    } else if (contains(list, ",")) {
      report_list(index, axis, rules);
    } else if (plain_value(list) != static_cast<double>(indices->front())) {
      if (Diagnostic* diagnostic = open(Rule::TruncatedNumber, axis.indices)) {
        diagnostic->message = fmt::format("index {} is read as {}", quote(list), indices->front());
        diagnostic->help = "write a whole number in plain digits";
      }
    }
  }

  void report_list(std::uint32_t index, const Axis& axis, const ReleaseRules& rules) {
    Diagnostic* diagnostic = open(Rule::IndexList, axis.indices);
    if (diagnostic == nullptr) return;
    diagnostic->help = one_select_each;
    if (rules.select == SelectSupport::OneIndex) {
      diagnostic->message =
          "from ROCm 7.13 on, select takes one index: the profiler aborts after the first kernel";
    } else if (check_.is_used[symbol_.index] || is_under_reduce(formula_, index)) {
      diagnostic->severity = Severity::Warning;
      diagnostic->message =
          "a list of indices is right only under a reduce, and aborts from ROCm 7.13 on";
    } else {
      diagnostic->message =
          "the profiler keeps the records of all these indices under the same coordinates";
    }
  }

  ArchitectureCheck& check_;
  const Symbol& symbol_;
  const Expression& formula_;
  std::vector<std::optional<double>> values_;  // For each node whose value never changes.
};

}  // namespace

void check_literals(ArchitectureCheck& check) {
  std::vector<std::optional<double>> fixed(check.scope.size());
  for (const Symbol* symbol : check.scope.linked()) {
    if (symbol->formula == nullptr || symbol->site.document != &check.file.document) continue;
    LiteralCheck(check, *symbol).run(fixed);
  }
}

}  // namespace countercheck
