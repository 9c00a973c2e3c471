#include "check/rules/substitutes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "check/rules/offers.hpp"
#include "model/catalog/architecture.hpp"
#include "model/catalog/errata.hpp"
#include "model/catalog/renames.hpp"
#include "model/catalog/traits.hpp"
#include "model/expression/lexer.hpp"

namespace countercheck {
namespace {

bool is_present(Scope& scope, std::string_view name) {
  const Symbol* symbol = scope.find(name);
  return symbol != nullptr && !symbol->provisional;
}

Substitute same_as(std::string_view name, std::string_view why) {
  return {fmt::format("did you mean {}? It {}", quote(name), why), std::string(name)};
}

// The formulas that other architectures have under this name, those of the newest table first.
std::vector<const TableRow*> formulas_named(std::string_view name) {
  std::vector<const TableRow*> rows;
  for (const TableRow& row : built_in_rows_named(name)) {
    if (!row.expression.empty()) rows.push_back(&row);
  }
  std::stable_sort(rows.begin(), rows.end(), [](const TableRow* a, const TableRow* b) {
    return a->tables.last > b->tables.last;
  });
  return rows;
}

std::string_view find_twin(const TableRow& row, Scope& scope) {
  if (is_identifier(row.expression)) return is_present(scope, row.expression) ? row.expression : "";
  const std::string formula = without_spaces(row.expression);
  for (const TableRow* other : scope.table().rows_for(scope.architecture())) {
    if (!other->expression.empty() && without_spaces(other->expression) == formula) {
      return other->name;
    }
  }
  return {};
}

// Instinct and Radeon count in other units, and a formula with an erratum is no advice.
bool carries_over(const TableRow& row, Scope& scope) {
  const auto homes = split(row.architectures);
  const auto is_akin = [&](std::string_view home) {
    return are_of_one_line(home, scope.architecture());
  };
  if (std::none_of(homes.begin(), homes.end(), is_akin)) return false;
  for (const auto home : homes) {
    for (const Erratum* erratum : errata_on(home)) {
      if (has_word(erratum->counters, row.name)) return false;
    }
  }
  const Expression formula = parse_expression(row.expression);
  return std::all_of(formula.nodes.begin(), formula.nodes.end(), [&](const Node& node) {
    if (node.kind == NodeKind::Accumulate &&
        !are_of_one_line(usual_architecture, scope.architecture())) {
      return false;
    }
    return !refers_to_counter(node.kind) || is_present(scope, slice(formula.text, node.name));
  });
}

}  // namespace

Substitute find_substitute(std::string_view name, Scope& scope, const Target& target) {
  const auto define_as = [&](std::string_view formula) -> Substitute {
    if (!is_good_formula(scope, target, formula)) return {};
    return {fmt::format("define it yourself, as {}", formula), {}};
  };
  const auto exists = [&](std::string_view other) { return is_present(scope, other); };
  if (const auto other = find_replacement(name, scope.architecture(), exists)) {
    if (other->difference.empty()) return same_as(other->name, "counts the same here");
    return {fmt::format("the nearest is {}: {}", quote(other->name), other->difference), {}};
  }
  const std::vector<const TableRow*> rows = formulas_named(name);
  for (const TableRow* row : rows) {
    if (const auto twin = find_twin(*row, scope); !twin.empty()) {
      return same_as(twin, "has the same formula");
    }
  }
  for (const TableRow* row : rows) {
    if (!carries_over(*row, scope)) continue;
    if (Substitute defined = define_as(row->expression); !defined.help.empty()) return defined;
  }
  const auto [stem, reduction] = split_reduction(name);
  if (!reduction.empty() && exists(stem) && is_measured(*scope.find(stem))) {
    if (reduction == "sum" && has_trait(stem, Trait::Clock)) {
      return define_as(fmt::format("reduce({},max)", stem));  // Every XCC counts the same time.
    }
    return define_as(fmt::format("reduce({},{})", stem, reduction == "avg" ? "avr" : reduction));
  }
  return {};
}

}  // namespace countercheck
