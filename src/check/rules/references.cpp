#include <algorithm>
#include <unordered_map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/rules/advice.hpp"
#include "check/rules/families.hpp"
#include "model/analysis/metrics.hpp"
#include "model/catalog/constants.hpp"

namespace countercheck {
namespace {

// Advice takes a search through all names, so a file with more architectures than exist gets less.
constexpr std::size_t most_advised_architectures = 32;

/// Each unknown name of a formula with the nodes that use it, in order.
using UnknownNames = std::vector<std::pair<std::string_view, std::vector<Span>>>;

// The whole of "my-counter" around the name "my", if the file has such a counter.
Span hyphenated_counter(DefinitionIndex& definitions, std::string_view text, Span name) {
  constexpr std::uint32_t longest = 100;
  const auto joins = [](char c) { return is_name_character(c) || c == '-'; };
  Span whole = name;
  while (whole.begin > 0 && name.begin - whole.begin < longest && joins(text[whole.begin - 1])) {
    --whole.begin;
  }
  while (whole.end < text.size() && whole.end - name.end < longest && joins(text[whole.end])) {
    ++whole.end;
  }
  return definitions.defines(slice(text, whole)) ? whole : name;
}

UnknownNames unknown_names(DefinitionIndex& definitions, const Symbol& symbol) {
  UnknownNames names;
  if (symbol.resolved) return names;
  std::unordered_map<std::string_view, std::size_t> positions;
  for (std::size_t i = 0; i < symbol.operands.size(); ++i) {
    const Node& node = symbol.formula->nodes[i];
    if (!refers_to_counter(node.kind) || symbol.operands[i] != nullptr) continue;
    const Span span = hyphenated_counter(definitions, symbol.formula->text, node.name);
    const auto name = slice(symbol.formula->text, span);
    const auto [position, is_new] = positions.try_emplace(name, names.size());
    if (is_new) names.push_back({name, {}});
    names[position->second].second.push_back(span);
  }
  return names;
}

// Whether a suggestion that mends this architecture would break another of the definition.
bool harms_another_architecture(ArchitectureCheck& check, const Symbol& symbol,
                                std::string_view old_name, std::string_view name) {
  const Definition* definition = symbol.site.definition;
  if (definition == nullptr || check.scope.definitions().defines(name) ||
      find_constant(name) != nullptr || check.scope.find(name) == nullptr) {
    return false;
  }
  return std::any_of(definition->architectures.begin(), definition->architectures.end(),
                     [&](const Field& other) {
                       const Table& table = check.scope.table();
                       return table.find(name, other.value) == nullptr ||
                              table.find(old_name, other.value) != nullptr;
                     });
}

void advise(ArchitectureCheck& check, NameAdvisor& advisor, const Symbol& symbol,
            std::string_view name, const std::vector<Span>& uses, Finding& finding) {
  const auto suggestion = advisor.advise(finding, name, symbol.name);
  if (name == "XCC_NUM") offer_count_of_xccs(check, symbol, uses.front(), finding);
  if (suggestion.empty()) return;
  if (harms_another_architecture(check, symbol, name, suggestion)) {
    // No fix, since the new name alone would be wrong there.
    finding.help_after_architectures = ": " + finding.help;
    finding.help = "add a separate definition for ";
    return;
  }
  finding.fix = guessed_fix(finding.span, suggestion);
  for (auto use = uses.begin() + 1; use != uses.end(); ++use) {
    finding.fix->edits.push_back(
        {check.file.locate(symbol.site.definition, *use), std::string(suggestion)});
  }
}

// counters/evaluate_ast.cpp: the constructor of EvaluateAST, called for every architecture.
void report_unknown(ArchitectureCheck& check, NameAdvisor& advisor, const Symbol& symbol,
                    std::string_view name, const std::vector<Span>& uses) {
  if (check.file.findings.is_full()) return;
  Finding finding = check.in_formula(Rule::UnknownCounter, symbol, uses.front());
  if (contains(name, "-")) {
    finding.message = quote(name) + " reads as a subtraction";
    finding.consequence = "the profiler aborts";
    finding.help = "rename the counter with only letters, digits and '_'";
    check.report(std::move(finding));
    return;
  }
  const auto report = [&](Finding cause) { check.report(std::move(cause)); };
  if (advisor.blames_architecture(name, finding.span, report)) return;
  describe_missing(finding, name, check.scope, "the profiler aborts on every GPU");
  if (check.file.neighbours && check.file.advised_architectures < most_advised_architectures) {
    advise(check, advisor, symbol, name, uses, finding);
  }
  check.report(std::move(finding));
}

// A standard metric may lack an input in this release.
void check_standard_metrics(ArchitectureCheck& check, const Symbol& symbol) {
  for (std::size_t i = 0; i < symbol.operands.size() && symbol.is_metric && !symbol.resolved; ++i) {
    const Symbol* operand = symbol.operands[i];
    const std::string reason =
        operand != nullptr ? why_metric_is_missing(operand->name, check.scope) : "";
    if (reason.empty()) continue;
    Finding finding = check.in_formula(Rule::UnknownCounter, symbol, symbol.formula->nodes[i].name);
    finding.message = fmt::format("the target cannot give {}: {}", quote(operand->name), reason);
    check.report(std::move(finding));
  }
}

void check_names(ArchitectureCheck& check) {
  const std::string& architecture = check.scope.architecture();
  const Table& table = check.file.target.table;
  // A formula on its own has no list of architectures that could be at fault.
  const bool listed = !check.symbols.empty() && check.symbols.front()->site.definition != nullptr;
  const bool known = !listed || is_known_architecture(check.file, architecture);
  const bool has_table =
      known && (!listed || check.file.standalone || table.has_architecture(architecture));
  NameAdvisor& advisor = check.facts.advisor;
  NameAdvisor& advisor_on_metrics = check.facts.advisor_on_metrics;
  for (const Symbol* symbol : check.symbols) {
    // Where all built-in counters are missing, the mistake is the architecture, not the names.
    std::string_view needed;
    for (const auto& [name, uses] : unknown_names(check.scope.definitions(), *symbol)) {
      const bool exists_elsewhere =
          !has_table &&
          (table.has_name(name) || (!known && check.scope.definitions().defines(name)));
      if (!exists_elsewhere) {
        report_unknown(check, symbol->is_metric ? advisor_on_metrics : advisor, *symbol, name,
                       uses);
      } else if (needed.empty()) {
        needed = name;
      }
    }
    check_standard_metrics(check, *symbol);
    if (!has_table) report_architecture(check, *symbol, known, needed);
  }
  if (advisor.has_searched() || advisor_on_metrics.has_searched()) {
    ++check.file.advised_architectures;
  }
}

// The profiler has no check for this (counters/evaluate_ast.cpp: get_required_counters).
void report_cycle(ArchitectureCheck& check, Cycle cycle) {
  const auto rank = [&](const CycleStep& step) {
    const bool own = check.owns(*step.symbol);
    return std::make_pair(!own, step.symbol->index);
  };
  const auto earlier = [&](const CycleStep& a, const CycleStep& b) { return rank(a) < rank(b); };
  std::rotate(cycle.begin(), std::min_element(cycle.begin(), cycle.end(), earlier), cycle.end());
  const Symbol& first = *cycle.front().symbol;

  const auto use_in = [](const CycleStep& step) {
    return step.symbol->formula->nodes[step.node].name;
  };
  Finding finding = check.in_formula(Rule::CyclicDefinition, first, use_in(cycle.front()));
  std::string path;
  for (const CycleStep& step : cycle) path += truncated(step.symbol->name) + " -> ";
  finding.message = fmt::format("{} is defined in terms of itself ({}{})", quote(first.name), path,
                                truncated(first.name));
  finding.consequence = "this stops the profiler";
  finding.help = "build one of them from hardware counters or constants instead";
  constexpr std::size_t most_related = 8;
  for (std::size_t i = 1; i < cycle.size() && i <= most_related; ++i) {
    const Symbol& member = *cycle[i].symbol;
    if (!check.owns(member)) continue;
    finding.related.push_back({check.file.locate(member.site.definition, use_in(cycle[i])),
                               quote(member.name) + " continues the cycle"});
  }
  check.report(std::move(finding));
}

}  // namespace

void check_references(ArchitectureCheck& check) {
  check_names(check);
  for (const Cycle& cycle : check.cycles) report_cycle(check, cycle);
}

}  // namespace countercheck
