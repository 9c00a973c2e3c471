#include "model/analysis/comparison.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>

#include "base/suggest.hpp"

namespace countercheck {
namespace {

using Symbols = std::vector<const Symbol*>;

Symbols counters_of(Scope& scope) {
  auto names = scope.counter_names();
  std::sort(names.begin(), names.end());
  Symbols counters;
  counters.reserve(names.size());
  for (const auto name : names) counters.push_back(scope.resolve(name));
  return counters;
}

const Symbol* find_certain(Scope& scope, std::string_view name) {
  const Symbol* symbol = scope.find(name);
  return symbol != nullptr && !symbol->provisional ? symbol : nullptr;
}

std::string without_digits(std::string_view name) {
  std::string kept = lower_case(name);
  kept.erase(std::remove_if(kept.begin(), kept.end(), is_digit), kept.end());
  return kept;
}

// Event numbers are reused between GPUs and sibling counters have like names, so neither alone
// tells a rename. One that only gains an index (TCC_EA_, TCC_EA0_) or changes case does.
bool is_renamed(const Symbol& before, const Symbol& after, bool same_hardware) {
  if (before.kind != after.kind || before.block != after.block) return false;
  const bool near = !nearest(before.name, {after.name}).empty();
  if (same_body(before, after) && (near || same_hardware || before.block.empty())) return true;
  if (!near || without_digits(before.name) != without_digits(after.name)) return false;
  const auto [shorter, longer] =
      std::minmax(before.name, after.name, [](auto a, auto b) { return a.size() < b.size(); });
  if (shorter.size() == longer.size()) return lower_case(shorter) == lower_case(longer);
  const auto at = static_cast<std::size_t>(
      std::mismatch(shorter.begin(), shorter.end(), longer.begin()).first - shorter.begin());
  return longer[at] == '0' && shorter.substr(at) == longer.substr(at + 1);
}

// A counter and its new name agree in one of these.
std::array<std::string, 2> rename_keys(const Symbol& counter) {
  std::string name = lower_case(counter.name);
  name.erase(std::remove(name.begin(), name.end(), '0'), name.end());
  return {name, std::string(counter.block) + " " + std::to_string(counter.event) + " " +
                    without_spaces(counter.expression)};
}

void find_renames(Comparison& comparison, bool same_hardware) {
  constexpr std::size_t most_tries = 64;
  Symbols& added = comparison.added;
  std::unordered_map<std::string, std::set<std::size_t>> candidates;
  for (std::size_t i = 0; i < added.size(); ++i) {
    for (const std::string& key : rename_keys(*added[i])) candidates[key].insert(i);
  }
  Symbols gone;
  for (const Symbol* before : comparison.removed) {
    std::size_t first = added.size();
    for (const std::string& key : rename_keys(*before)) {
      std::size_t tries = 0;
      for (const std::size_t i : candidates[key]) {
        if (i >= first || ++tries > most_tries) break;
        if (is_renamed(*before, *added[i], same_hardware)) first = i;
      }
    }
    if (first == added.size()) {
      gone.push_back(before);
      continue;
    }
    comparison.renamed.push_back({before, added[first]});
    for (const std::string& key : rename_keys(*added[first])) candidates[key].erase(first);
    added[first] = nullptr;
  }
  added.erase(std::remove(added.begin(), added.end(), nullptr), added.end());
  comparison.removed = std::move(gone);
}

std::vector<AffectedCounter> find_affected(const Scope& before, const Comparison& comparison) {
  std::vector<const Symbol*> causes(before.size());  // By symbol index.
  for (const Symbol* gone : comparison.removed) causes[gone->index] = gone;
  for (const CounterPair& pair : comparison.redefined) causes[pair.before->index] = pair.before;
  std::vector<AffectedCounter> affected;
  for (const Symbol* symbol : before.linked()) {
    for (const Symbol* operand : symbol->operands) {
      if (operand == nullptr || causes[symbol->index] != nullptr ||
          causes[operand->index] == nullptr) {
        continue;
      }
      causes[symbol->index] = causes[operand->index];
      affected.push_back({symbol, causes[symbol->index]});
    }
  }
  std::sort(affected.begin(), affected.end(),
            [](const auto& a, const auto& b) { return a.counter->name < b.counter->name; });
  return affected;
}

bool has_other_description(const Symbol& before, const Symbol& after) {
  return !before.description.empty() && !after.description.empty() &&
         split(before.description, " \t\r\n") != split(after.description, " \t\r\n");
}

std::vector<ShapeChange> compare_blocks(const ArchitectureContext& before,
                                        const ArchitectureContext& after) {
  std::vector<ShapeChange> changes;

  for (const Block* old_block : before.hardware.blocks) {
    const Block* new_block = find_block(after.hardware, old_block->name);
    if (new_block == nullptr) continue;
    const auto old_shape = shape_of(*old_block, before.hardware, before.gpu);
    const auto new_shape = shape_of(*new_block, after.hardware, after.gpu);
    if (!old_shape || !new_shape) continue;
    const bool sized = old_shape->sized && new_shape->sized;
    const bool same = sized ? old_shape->sizes == new_shape->sizes
                            : dimensions_of(*old_shape) == dimensions_of(*new_shape);
    if (!same) changes.push_back({old_block->name, *old_shape, *new_shape});
  }
  return changes;
}

}  // namespace

Comparison compare(ArchitectureContext& before, ArchitectureContext& after) {
  Comparison comparison;
  for (const Symbol* counter : counters_of(before.scope)) {
    const Symbol* later = find_certain(after.scope, counter->name);
    if (later == nullptr) {
      comparison.removed.push_back(counter);
    } else if (!same_body(*counter, *later)) {
      comparison.redefined.push_back({counter, later});
    }
    if (later != nullptr && has_other_description(*counter, *later)) {
      comparison.redescribed.push_back({counter, later});
    }
  }
  for (const Symbol* counter : counters_of(after.scope)) {
    if (find_certain(before.scope, counter->name) == nullptr) comparison.added.push_back(counter);
  }
  comparison.affected = find_affected(before.scope, comparison);
  find_renames(comparison, before.scope.architecture() == after.scope.architecture());
  comparison.reshaped = compare_blocks(before, after);
  return comparison;
}

}  // namespace countercheck
