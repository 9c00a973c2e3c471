#include "analysis/derivation.hpp"

#include <algorithm>

#include "analysis/expansion.hpp"
#include "catalog/constants.hpp"

namespace countercheck {

std::optional<std::uint64_t> constant_value(const Gpu& gpu, std::string_view name) {
  if (find_constant(name)->always_zero) return 0;
  const auto found = gpu.properties.find(name);
  if (found == gpu.properties.end()) return std::nullopt;
  return found->second;
}

Derivation derive(ArchitectureContext& context, const Symbol& symbol) {
  Derivation derivation;
  derivation.symbol = &symbol;
  derivation.expanded = expand(symbol);
  derivation.events = context.events.events_of(symbol);
  derivation.slots = count_slots(derivation.events, context.hardware);
  for (const Symbol* part : closure_of(symbol)) {
    if (part->kind != SymbolKind::Constant) continue;
    derivation.constants.push_back({part->name, constant_value(context.gpu, part->name)});
  }
  if (const ShapeInfo& value = context.shapes.shape_of(symbol); value.known) {
    derivation.shape = value.shape;
  }
  return derivation;
}

std::vector<std::string> users_of(ArchitectureContext& context, const Symbol& symbol) {
  Scope& scope = context.scope;
  for (const auto name : scope.counter_names()) scope.resolve(name);
  std::vector<bool> uses(scope.size());
  uses[symbol.index] = true;
  const auto is_use = [&](const Symbol* operand) { return operand && uses[operand->index]; };
  std::vector<std::string> users;
  for (const Symbol* other : scope.linked()) {
    if (std::none_of(other->operands.begin(), other->operands.end(), is_use)) continue;
    uses[other->index] = true;
    users.emplace_back(other->name);
  }
  std::sort(users.begin(), users.end());
  return users;
}

}  // namespace countercheck
