#include "model/analysis/derivation.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "model/analysis/expansion.hpp"
#include "model/analysis/meaning.hpp"
#include "model/analysis/unit_names.hpp"
#include "model/catalog/constants.hpp"
#include "model/catalog/standard_metrics.hpp"

namespace countercheck {

std::optional<std::uint64_t> constant_value(const Gpu& gpu, const Symbol& constant) {
  if (!constant.is_metric && find_constant(constant.name)->always_zero) return 0;
  return find_property(gpu, constant.name);
}

Derivation derive(ArchitectureContext& context, const Symbol& symbol) {
  Derivation derivation;
  derivation.symbol = &symbol;
  derivation.expanded = expand(symbol);
  derivation.events = context.events.events_of(symbol);
  derivation.slots = count_slots(derivation.events, context.hardware);
  for (const Symbol* part : closure_of(symbol)) {
    if (part->kind != SymbolKind::Constant) continue;
    derivation.constants.push_back({part->name, constant_value(context.gpu, *part)});
  }
  if (const ShapeInfo& value = context.shapes.shape_of(symbol); value.known) {
    derivation.shape = value.shape;
  }
  derivation.meaning = meaning_of(symbol, context.units);
  if (derivation.meaning.unit.empty()) {
    derivation.meaning.unit = describe_unit(context.units.measure_of(symbol));
  }
  const std::vector<Node>* nodes = symbol.formula != nullptr ? &symbol.formula->nodes : nullptr;
  const bool is_plain =
      nodes == nullptr || (nodes->size() <= 2 && nodes->front().kind == NodeKind::Name);
  if (const auto& requests = context.units.measure_of(symbol).requests;
      is_plain && derivation.events.size() == 1 && !requests.empty()) {
    derivation.request_size = describe_sizes(*requests.front().kind);
  }
  derivation.errata = KnownFaults(context.units, context.target.release).of(symbol);
  return derivation;
}

std::vector<std::string> users_of(ArchitectureContext& context, const Symbol& symbol) {
  Scope& scope = context.scope;
  for (const auto name : scope.counter_names()) scope.resolve(name);
  for (const auto name : scope.metric_names()) scope.resolve_for_metric(name);
  const std::vector<bool> uses = resting_on({std::string(symbol.name)}, scope);
  std::vector<std::string> users;
  for (const Symbol* other : scope.linked()) {
    if (uses[other->index] && other != &symbol) users.emplace_back(other->name);
  }
  std::sort(users.begin(), users.end());
  return users;
}

std::string_view kind_name(SymbolKind kind, bool is_metric) {
  if (kind == SymbolKind::Constant) return "constant";
  if (is_metric) return "metric";
  return kind == SymbolKind::Hardware ? "hardware" : "derived";
}

std::string describe_body(const Symbol& symbol) {
  constexpr std::size_t max_formula_bytes = 2000;
  if (symbol.kind == SymbolKind::Constant) {
    return is_dispatch_value(symbol.name) ? "of the dispatch" : "agent constant";
  }
  if (symbol.kind != SymbolKind::Hardware) return on_one_line(symbol.expression, max_formula_bytes);
  return fmt::format("{} event {}", truncated(symbol.block), symbol.event);
}

std::string why_unresolved(const Symbol& symbol) {
  for (const Symbol* part : closure_of(symbol)) {
    const std::string name = part == &symbol ? "it" : quote(part->name);
    if (part->kind == SymbolKind::Broken ||
        (part->formula != nullptr && !part->formula->complete)) {
      return name + " is malformed";
    }
    for (std::size_t i = 0; i < part->operands.size(); ++i) {
      const Node& node = part->formula->nodes[i];
      if (!refers_to_counter(node.kind) || part->operands[i] != nullptr) continue;
      return fmt::format("{} uses {}, which does not exist", name,
                         quote(slice(part->expression, node.name)));
    }
  }
  return "it rests on a cycle of definitions";
}

}  // namespace countercheck
