// Names that exist, but do not give what a formula's author expects.
#include "base/format.hpp"
#include "base/text.hpp"
#include "check/rules/advice.hpp"
#include "check/rules/errata.hpp"
#include "check/rules/families.hpp"
#include "check/rules/offers.hpp"
#include "check/rules/wording.hpp"
#include "model/catalog/constants.hpp"
#include "model/catalog/traits.hpp"

namespace countercheck {

namespace {

// The constants with a value are those of counters/evaluate_ast.cpp: get_agent_property.
void check_operand(ArchitectureCheck& check, const Symbol& symbol, const Node& node,
                   const Symbol& operand) {
  if (operand.kind == SymbolKind::Constant && !operand.is_metric &&
      find_constant(operand.name)->always_zero) {
    Finding finding = check.in_formula(Rule::ZeroConstant, symbol, node.name);
    finding.message = fmt::format(
        "{} is always 0: the profiler knows the name but never fills it in", quote(operand.name));
    finding.help = "write the number for your GPU";
    if (operand.name == "num_xcc") offer_count_of_xccs(check, symbol, node.name, finding);
    check.report(std::move(finding));
  }
  if (has_trait(operand.name, Trait::AccumulatesPrevious) && operand.kind == SymbolKind::Hardware) {
    Finding finding = check.in_formula(Rule::AccumPrev, symbol, node.name);
    describe_accum_prev(finding, operand.name);
    check.report(std::move(finding));
  }
  if (operand.provisional) {
    Finding finding = check.in_formula(Rule::CounterOfLaterRelease, symbol, node.name);
    describe_later_release(finding, operand.name, check.file.target);
    check.report(std::move(finding));
  }
}

}  // namespace

void check_operands(ArchitectureCheck& check) {
  ErrataCheck errata(check.scope, check.file.target, check.facts.faults);
  for (const Symbol* symbol : check.symbols) {
    std::set<std::string> told;  // A formula gets each erratum once.
    for (std::size_t i = 0; i < symbol->operands.size(); ++i) {
      const Symbol* operand = symbol->operands[i];
      if (operand == nullptr) continue;
      const Node& node = symbol->formula->nodes[i];
      check_operand(check, *symbol, node, *operand);
      if (check.owns(*operand)) continue;
      for (Finding& finding : errata.findings_on(*operand, {}, symbol)) {
        finding.span = check.file.locate(symbol->site.definition, node.name);
        if (told.insert(finding.cause).second) check.report(std::move(finding));
      }
    }
  }
}

void offer_count_of_xccs(ArchitectureCheck& check, const Symbol& symbol, Span name,
                         Finding& finding) {
  // A counter that the formula reads anyway takes no further slot.
  std::vector<std::string_view> counters;
  for (const Symbol* part : closure_of(symbol)) {
    if (part->kind == SymbolKind::Hardware && part->block == "GRBM") counters.push_back(part->name);
  }
  const std::string count =
      fmt::format("reduce({}*0+1,sum)", counters.empty() ? "GRBM_COUNT" : counters.front());
  if (is_good_advice(check.file, advised_in(check, symbol), finding.rule, {name, count},
                     Change::Spelling)) {
    finding.help = fmt::format("count the XCCs with {}, or write the number", count);
  }
}

}  // namespace countercheck
