#include "analysis/derivation.hpp"

#include <algorithm>

#include "analysis/expansion.hpp"
#include "catalog/constants.hpp"

namespace countercheck {
namespace {

std::vector<const Document*> documents_of(const Target& target, const Document* last) {
  std::vector<const Document*> documents;
  documents.reserve(target.extras.size() + 1);
  for (const DocumentPtr& extra : target.extras) documents.push_back(extra.get());
  if (last != nullptr) documents.push_back(last);
  return documents;
}

std::vector<std::string> without_families(std::vector<std::string> names) {
  names.erase(std::remove_if(names.begin(), names.end(), is_family), names.end());
  sort_architectures(names);
  return names;
}

}  // namespace

ArchitectureContext::ArchitectureContext(const Target& of, std::string_view architecture,
                                         const Document* document)
    : target(of),
      definitions(documents_of(of, document)),
      scope(definitions, of.table, architecture),
      hardware(hardware_of(architecture, of.release)),
      gpu(gpus_for(of, architecture).front()),
      shapes(scope, hardware, gpu) {}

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
  derivation.events = events_of(symbol);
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

std::vector<std::string> architectures_with(const Target& target, std::string_view name) {
  if (find_constant(name) != nullptr) return architectures_with_counters(target);
  std::vector<std::string> names =
      DefinitionIndex(documents_of(target, nullptr)).architectures_of(name);
  for (std::string& other : target.table.architectures_of(name)) names.push_back(std::move(other));
  return without_families(std::move(names));
}

std::vector<std::string> architectures_with_counters(const Target& target) {
  std::vector<std::string> names = target.table.architectures();
  const DefinitionIndex definitions(documents_of(target, nullptr));
  names.insert(names.end(), definitions.architectures().begin(), definitions.architectures().end());
  return without_families(std::move(names));
}

}  // namespace countercheck
