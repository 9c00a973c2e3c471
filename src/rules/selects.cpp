// The indices of a select, as far as they are wrong on any GPU (counters/evaluate_ast.cpp:
// get_int_encoded_dimensions_from_string and perform_selection).
#include <fmt/core.h>

#include "expression/numbers.hpp"
#include "rules/families.hpp"
#include "support/text.hpp"

namespace countercheck {

namespace {

constexpr std::uint64_t max_index = 63;
constexpr const char* one_select_each =
    "write one select for each index, and add them up or make each a counter";

void check_support(ArchitectureCheck& check, const Symbol& symbol, const Node& node) {
  const Release& release = check.file.target.release;
  if (release.rules->select != SelectSupport::None) return;
  Finding finding = check.in_formula(Rule::InvalidSelect, symbol, node.axes.front().name);
  finding.message = describe_release(release.name) + " parses dimensions but ignores them";
  finding.help = "use ROCm 6.4 or later";
  check.report(std::move(finding));
}

void report_list(ArchitectureCheck& check, const Symbol& symbol, std::uint32_t index,
                 const Axis& axis, const ReleaseRules& rules) {
  Finding finding = check.in_formula(Rule::IndexList, symbol, axis.indices);
  finding.help = one_select_each;
  if (rules.select == SelectSupport::OneIndex) {
    finding.message =
        "from ROCm 7.13 on, select takes one index: the profiler aborts after the first kernel";
  } else if (check.is_used[symbol.index] || is_under_reduce(*symbol.formula, index)) {
    finding.severity = Severity::Warning;
    finding.message =
        "a list of indices is right only under a reduce, and aborts from ROCm 7.13 on";
  } else {
    finding.message =
        "the profiler keeps the records of all these indices under the same coordinates";
  }
  check.report(std::move(finding));
}

void check_indices(ArchitectureCheck& check, const Symbol& symbol, std::uint32_t index,
                   const Axis& axis) {
  const ReleaseRules& rules = *check.file.target.release.rules;
  const auto list = slice(symbol.expression, axis.indices);
  const auto indices = selected_indices(list);
  const std::uint64_t limit =
      axis.dimension == Dimension::Instance ? rules.max_instance_index : max_index;
  if (!indices) {
    Finding finding = check.in_formula(Rule::InvalidSelect, symbol, axis.indices);
    finding.message = "select takes no range: the profiler aborts after the first kernel";
    finding.help = one_select_each;
    check.report(std::move(finding));
  } else if (indices->back() > limit) {
    Finding finding = check.in_formula(Rule::IndexOutOfRange, symbol, axis.indices);
    finding.message =
        fmt::format("select takes no index above {}: the profiler {}", limit,
                    indices->back() >> 31U != 0 ? "wraps it" : "aborts after the first kernel");
    finding.help =
        "each dimension counts from 0 on its own: pick DIMENSION_XCC and the "
        "index within it";
    check.report(std::move(finding));
  } else if (contains(list, ",")) {
    report_list(check, symbol, index, axis, rules);
  } else if (plain_value(list) != static_cast<double>(indices->front())) {
    Finding finding = check.in_formula(Rule::TruncatedNumber, symbol, axis.indices);
    finding.message = fmt::format("index {} is read as {}", quote(list), indices->front());
    finding.help = "write a whole number in plain digits";
    check.report(std::move(finding));
  }
}

void check_select(ArchitectureCheck& check, const Symbol& symbol, std::uint32_t index) {
  Shape seen;
  for (const Axis& axis : symbol.formula->nodes[index].axes) {
    if (!axis.dimension) continue;
    if (seen[*axis.dimension] == 0) {
      seen[*axis.dimension] = 1;
      check_indices(check, symbol, index, axis);
    } else {
      Finding finding = check.in_formula(Rule::InvalidSelect, symbol, axis.name);
      finding.message = fmt::format("{} is listed twice: the profiler uses only the first index",
                                    name_of(*axis.dimension));
      finding.help = one_select_each;
      check.report(std::move(finding));
    }
  }
}

}  // namespace

void check_selects(ArchitectureCheck& check) {
  for (const Symbol* symbol : check.symbols) {
    if (symbol->formula == nullptr) continue;
    const auto& nodes = symbol->formula->nodes;
    for (std::uint32_t i = 0; i < nodes.size(); ++i) {
      if (nodes[i].kind == NodeKind::Select) check_select(check, *symbol, i);
      if (!nodes[i].axes.empty()) check_support(check, *symbol, nodes[i]);
    }
  }
}

}  // namespace countercheck
