#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "catalog/constants.hpp"
#include "rules/advice.hpp"
#include "rules/families.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

constexpr std::size_t most_advised = 32;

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

void report_unknown(ArchitectureCheck& check, NameAdvisor& advisor, const Symbol& symbol,
                    std::string_view name, const std::vector<Span>& uses) {
  Findings& findings = check.file.findings;
  const bool is_new =
      findings.open_in_formula(Rule::UnknownCounter, symbol, uses.front()) != nullptr;
  Diagnostic* diagnostic = &findings.last();
  if (!is_new && diagnostic->architectures.empty()) return;  // Past the most findings.
  if (contains(name, "-")) {
    diagnostic->message =
        fmt::format("{} reads as a subtraction: the profiler aborts", quote(name));
    diagnostic->help = "rename the counter with only letters, digits and '_'";
    return;
  }
  // Of several architectures, the first that has a near name gives the advice.
  if (!is_new && (diagnostic->fix || diagnostic->architectures.size() > most_advised)) return;
  Diagnostic advice;
  const auto suggestion = advisor.advise(advice, name, symbol.name);
  if (!is_new && suggestion.empty()) return;
  diagnostic->message = fmt::format("{} does not exist on {}: the profiler aborts on every GPU",
                                    quote(name), these_architectures);
  diagnostic->notes = std::move(advice.notes);
  diagnostic->help = std::move(advice.help);
  if (suggestion.empty()) return;
  const auto& listed = symbol.site.definition->architectures;
  const auto lacks = [&](const Field& other) {
    return check.scope.table().find(suggestion, other.value) == nullptr;
  };
  if (!check.file.definitions.defines(suggestion) && find_constant(suggestion) == nullptr &&
      std::any_of(listed.begin(), listed.end(), lacks)) {
    diagnostic->help +=
        fmt::format(" Then give {} a definition of its own", truncated(check.scope.architecture()));
  }
  diagnostic->fix = guessed_fix(diagnostic->span, suggestion);
  for (auto use = uses.begin() + 1; use != uses.end(); ++use) {
    diagnostic->fix->edits.push_back(
        {findings.locate(*symbol.site.definition, *use), std::string(suggestion)});
  }
}

void check_names(ArchitectureCheck& check) {
  const std::string& architecture = check.scope.architecture();
  const Table& table = check.file.target.table;
  // An expression has no list of architectures that could be at fault.
  const bool listed = check.file.document.format != DefinitionFormat::Expression;
  const bool known = !listed || is_known_architecture(check.file, architecture);
  const bool has_table =
      known && (!listed || check.file.standalone || table.has_architecture(architecture));
  NameAdvisor advisor(check.scope, check.file.target);
  for (const Symbol* symbol : check.symbols) {
    // Where all built-in counters are missing, the mistake is the architecture, not the names.
    std::string_view needed;
    for (const auto& [name, uses] : unknown_names(check.file.definitions, *symbol)) {
      const bool exists_elsewhere =
          !has_table && (table.has_name(name) || (!known && check.file.definitions.defines(name)));
      if (!exists_elsewhere) {
        report_unknown(check, advisor, *symbol, name, uses);
      } else if (needed.empty()) {
        needed = name;
      }
    }
    if (!has_table) report_architecture(check.file, *symbol, known, needed);
  }
}

void report_cycle(ArchitectureCheck& check, Cycle cycle) {
  const auto rank = [&](const CycleStep& step) {
    const bool own = step.symbol->site.document == &check.file.document;
    return std::make_pair(!own, step.symbol->index);
  };
  const auto earlier = [&](const CycleStep& a, const CycleStep& b) { return rank(a) < rank(b); };
  std::rotate(cycle.begin(), std::min_element(cycle.begin(), cycle.end(), earlier), cycle.end());
  const Symbol& first = *cycle.front().symbol;
  if (first.site.document != &check.file.document) return;

  Findings& findings = check.file.findings;
  const auto use_in = [](const CycleStep& step) {
    return step.symbol->formula->nodes[step.node].name;
  };
  Diagnostic* diagnostic =
      findings.open_in_formula(Rule::CyclicDefinition, first, use_in(cycle.front()));
  if (diagnostic == nullptr) return;
  std::string path;
  for (const CycleStep& step : cycle) path += truncated(step.symbol->name) + " -> ";
  diagnostic->message =
      fmt::format("{} is defined in terms of itself, which stops the profiler: {}{}",
                  quote(first.name), path, truncated(first.name));
  diagnostic->help = "build one of them from hardware counters or constants instead";
  constexpr std::size_t most_related = 8;
  for (std::size_t i = 1; i < cycle.size() && i <= most_related; ++i) {
    const Symbol& member = *cycle[i].symbol;
    if (member.site.document != &check.file.document) continue;
    diagnostic->related.push_back({findings.locate(*member.site.definition, use_in(cycle[i])),
                                   quote(member.name) + " continues the cycle"});
  }
}

}  // namespace

void check_references(ArchitectureCheck& check) {
  check_names(check);
  for (const Cycle& cycle : check.scope.cycles()) report_cycle(check, cycle);
}

}  // namespace countercheck
