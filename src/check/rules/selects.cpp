// The indices of a select, as far as they are wrong on any GPU (counters/evaluate_ast.cpp:
// get_int_encoded_dimensions_from_string and perform_selection).
#include "base/format.hpp"
#include "base/text.hpp"
#include "check/rules/families.hpp"
#include "model/catalog/behaviour.hpp"
#include "model/expression/numbers.hpp"

namespace countercheck {

namespace {

constexpr std::uint64_t max_index = 63;
constexpr std::uint64_t max_exact_instance_index = 1023;
constexpr const char* one_select_each =
    "write one select for each index, and add them up or make each a counter";

void check_support(ArchitectureCheck& check, const Symbol& symbol, const Node& node) {
  const Release& release = check.file.target.release;
  if (has(release, Behaviour::Dimensions)) return;
  Finding finding = check.in_formula(Rule::InvalidSelect, symbol, node.axes.front().name);
  finding.message = describe_release(release.name) + " parses dimensions but ignores them";
  finding.help = fmt::format("use ROCm {} or later", since(Behaviour::Dimensions));
  check.report(std::move(finding));
}

// Backwards, so that each counter comes after all that use it.
void follow_unreduced_uses(ScopeFacts& facts) {
  std::vector<const Symbol*>& results = facts.unreduced_in;
  results.resize(facts.scope.size());
  for (auto next = facts.linked.rbegin(); next != facts.linked.rend(); ++next) {
    const Symbol& user = **next;
    if (!facts.is_used[user.index]) results[user.index] = &user;
    if (results[user.index] == nullptr) continue;
    for (std::uint32_t i = 0; i < user.operands.size(); ++i) {
      if (user.operands[i] == nullptr || is_under_reduce(*user.formula, i)) continue;
      results[user.operands[i]->index] = results[user.index];
    }
  }
}

// The counter, if any, whose result holds a node's records with no reduce on the way.
const Symbol* unreduced_result_with(ScopeFacts& facts, const Symbol& symbol, std::uint32_t node) {
  if (facts.unreduced_in.empty()) follow_unreduced_uses(facts);
  return is_under_reduce(*symbol.formula, node) ? nullptr : facts.unreduced_in[symbol.index];
}

void report_list(ArchitectureCheck& check, const Symbol& symbol, const Symbol* unreduced_in,
                 const Axis& axis) {
  Finding finding = check.in_formula(Rule::IndexList, symbol, axis.indices);
  finding.help = one_select_each;
  const std::string one_index_since = since(Behaviour::OneIndex);
  if (has(check.file.target.release, Behaviour::OneIndex)) {
    finding.message = fmt::format("from ROCm {} on, select takes one index", one_index_since);
    finding.consequence = "the profiler aborts after the first kernel";
  } else if (unreduced_in == nullptr) {
    finding.severity = Severity::Warning;
    finding.message =
        fmt::format("a list of indices is right only under a reduce, and aborts from ROCm {} on",
                    one_index_since);
  } else {
    finding.message = "the records of all these indices stay under the same coordinates";
    if (unreduced_in != &symbol) {
      finding.notes.push_back(quote(unreduced_in->name) + " uses them, and no reduce follows");
    }
  }
  check.report(std::move(finding));
}

void check_indices(ArchitectureCheck& check, const Symbol& symbol, std::uint32_t index,
                   const Axis& axis) {
  const auto list = slice(symbol.expression, axis.indices);
  const auto indices = selected_indices(list);
  const bool is_wide =
      axis.dimension == Dimension::Instance && has(check.file.target.release, Behaviour::OneIndex);
  const std::uint64_t limit = is_wide ? max_exact_instance_index : max_index;
  if (!indices) {
    Finding finding = check.in_formula(Rule::InvalidSelect, symbol, axis.indices);
    finding.message = "select takes no range";
    finding.consequence = "the profiler aborts after the first kernel";
    finding.help = one_select_each;
    check.report(std::move(finding));
  } else if (indices->back() > limit) {
    Finding finding = check.in_formula(Rule::IndexOutOfRange, symbol, axis.indices);
    finding.message = fmt::format("select takes no index above {}", limit);
    finding.consequence = indices->back() >> 31U != 0
                              ? "the profiler wraps it"
                              : "the profiler aborts after the first kernel";
    finding.help =
        has_several_xccs(check.facts.shapes.front().gpu())
            ? "each dimension counts from 0 on its own: pick DIMENSION_XCC and the index within it"
            : "each dimension counts from 0 on its own; 'countercheck explain' shows their sizes";
    check.report(std::move(finding));
  } else if (contains(list, ",")) {
    report_list(check, symbol, unreduced_result_with(check.facts, symbol, index), axis);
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
      finding.message = fmt::format("{} is listed twice", name_of(*axis.dimension));
      finding.consequence = "the profiler uses only the first index";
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
      if (!nodes[i].axes.empty() && !symbol->is_metric) check_support(check, *symbol, nodes[i]);
    }
  }
}

}  // namespace countercheck
