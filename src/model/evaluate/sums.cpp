// rocprofv3's CSV holds one number for each counter and dispatch: the sum of its records
// (lib/output/generateCSV.cpp: generate_csv). Some formulas follow exactly from such sums, and the
// others must be refused, since any number would be wrong.
//
// Every formula, asked for or recorded, is expanded into terms, and equal parts become one term.
// The sum of a term is known if it is recorded, is a number, or follows from its operands' sums:
//
//   A+B, A-B         if both have one record, or both have several
//   A*k, k*A, A/k    if k has one record
//   reduce(A,sum)    always
//   reduce(A,avr)    if the GPU is known, and so the number of A's records
//   anything else    if A has one record, or the results hold each instance of all that it uses
//
// With TCC_HIT_sum and TCC_MISS recorded, reduce(TCC_HIT,sum)/reduce(TCC_HIT+TCC_MISS,sum) is
// solvable: the first gives the sum of TCC_HIT, the sums add, and the divisor has one record.
// TCC_HIT/TCC_MISS is not, because a sum of quotients is no quotient of sums.
#include "model/evaluate/sums.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "base/error.hpp"
#include "model/analysis/derivation.hpp"
#include "model/catalog/standard_metrics.hpp"
#include "model/catalog/traits.hpp"
#include "model/evaluate/program_builder.hpp"
#include "model/expression/lexer.hpp"
#include "model/expression/numbers.hpp"

namespace countercheck {

namespace {

Growth growth_of(Quantity quantity) {
  if (quantity == Quantity::Fixed) return Growth::Fixed;
  return is_measure(quantity) ? Growth::Total : Growth::Ratio;
}

bool is_counted(const ShapeInfo& info) {
  return info.known && info.shape.sized && !info.sizes_in_doubt;
}

Growth growth_of_input(std::string_view name) {
  constexpr std::string_view accumulated = "_ACCUM";  // As rocprofiler-compute names them.
  if (ends_with(name, accumulated)) name.remove_suffix(accumulated.size());
  return is_built_in_count(name.substr(0, name.find('['))) ? Growth::Total : Growth::Unknown;
}

// Returns the step with its value.
std::uint32_t add_recorded(Recipe& recipe, const Recorded& recorded, Growth growth) {
  std::vector<Recipe::Step>& steps = recipe.steps;
  const auto series = static_cast<std::uint32_t>(steps.size());
  steps.push_back({NodeKind::Name, 0, recorded.series, 0, growth});
  if (recorded.factor == 1) return series;
  steps.push_back({NodeKind::Number, static_cast<double>(recorded.factor), 0, 0});
  steps.push_back({NodeKind::Multiply, 0, series, series + 1});
  return series + 2;
}

}  // namespace

SumSolver::SumSolver(ArchitectureContext& context, const std::vector<Recorded>& recorded,
                     ClockRule clocks)
    : context_(context),
      knows_gpu_(!context.gpu.properties.empty() &&
                 std::none_of(recorded.begin(), recorded.end(),
                              [](const Recorded& one) { return one.has_other_count; })),
      clocks_(clocks) {
  for (const Recorded& one : recorded) {
    recorded_.emplace(one.symbol, one);
    if (one.has_instances) {
      by_pass_[one.pass].with_instances.emplace(term_of(*one.symbol), one);
      all_passes_.with_instances.emplace(term_of(*one.symbol), one);
    }
    // Summing records in steps changes nothing, so reduce(X,sum) also tells the sum of X.
    for (std::uint32_t id = term_of(*one.symbol);; id = terms_[id].left) {
      by_pass_[one.pass].recorded.emplace(id, one);
      all_passes_.recorded.emplace(id, one);
      if (!terms_[id].is_sum) break;
    }
  }
}

std::uint32_t SumSolver::intern(Term term) {
  const auto [known, is_new] = ids_.emplace(
      std::make_tuple(term.kind, term.text, term.mode, term.left, term.right), terms_.size());
  if (is_new) terms_.push_back(std::move(term));
  return known->second;
}

std::uint32_t SumSolver::leaf(const Symbol& symbol, Accumulation mode) {
  if (symbol.kind == SymbolKind::Derived) return roots_.at(&symbol);
  const bool is_constant = symbol.kind == SymbolKind::Constant;
  Term term{is_constant ? NodeKind::Number : NodeKind::Name, std::string(symbol.name)};
  const ShapeInfo& info = context_.shapes.shape_of(symbol);
  term.single = info.known && info.shape.records == 1;
  term.shape = info.shape;
  term.is_counted = is_counted(info);
  term.growth = symbol.kind == SymbolKind::Input ? growth_of_input(symbol.name)
                                                 : growth_of(context_.units.quantity_of(symbol));
  if (symbol.kind == SymbolKind::Hardware && knows_gpu_ && !is_known(context_.target.release)) {
    const auto [known, is_new] = needs_release_.try_emplace(symbol.block);
    if (is_new) known->second = size_depends_on_release(symbol.block, context_.gpu);
    term.needs_release = known->second;
  }
  if (symbol.is_metric && is_dispatch_value(symbol.name)) {
    term.growth = symbol.name == "workgroup_size" ? Growth::Ratio : Growth::Total;
  }
  if (!is_constant) {
    term.mode = use_of(symbol, mode).mode;
  } else if (const auto value = constant_value(context_.gpu, symbol)) {
    term.number = static_cast<double>(*value);
  }
  return intern(std::move(term));
}

// For a number, an operator or a call. `ids` has the terms of the nodes before it.
SumSolver::Term SumSolver::term_of_node(const Symbol& symbol, const Node& node,
                                        const std::vector<std::uint32_t>& ids) const {
  const Expression& formula = *symbol.formula;
  Term term{node.kind};
  term.owner = &symbol;
  term.span = node.span;
  term.node = &node;
  if (node.kind == NodeKind::Number) {
    term.text = slice(formula.text, node.span);
    term.number = plain_value(term.text);
    return term;
  }
  term.left = ids[node.left];
  term.needs_release = terms_[term.left].needs_release ||
                       (is_binary(node.kind) && terms_[ids[node.right]].needs_release);
  if (is_binary(node.kind)) {
    term.right = ids[node.right];
  } else {
    term.text =
        without_spaces(slice(formula.text, {formula.nodes[node.left].outer.end, node.span.end}));
    term.is_sum = node.reduction == Reduction::Sum;
  }
  return term;
}

// Each after those that it uses.
std::vector<const Symbol*> SumSolver::formulas_without_terms(const Symbol& root) const {
  std::vector<const Symbol*> found;
  std::unordered_set<const Symbol*> seen;
  for (std::vector<const Symbol*> pending{&root}; !pending.empty();) {
    const Symbol* next = pending.back();
    pending.pop_back();
    if (next == nullptr || next->kind != SymbolKind::Derived || roots_.count(next) > 0 ||
        !seen.insert(next).second) {
      continue;
    }
    found.push_back(next);
    pending.insert(pending.end(), next->operands.begin(), next->operands.end());
  }
  std::sort(found.begin(), found.end(),
            [](const Symbol* a, const Symbol* b) { return a->rank < b->rank; });
  return found;
}

std::uint32_t SumSolver::term_of(const Symbol& root) {
  if (const auto known = roots_.find(&root); known != roots_.end()) return known->second;
  for (const Symbol* symbol : formulas_without_terms(root)) {
    const Expression& formula = *symbol->formula;
    const std::vector<ShapeInfo> shapes = context_.shapes.infer(*symbol).nodes;
    const std::vector<Quantity> quantities = context_.units.quantities_in(*symbol);
    std::vector<std::uint32_t> ids;
    for (std::size_t i = 0; i < formula.nodes.size(); ++i) {
      const Node& node = formula.nodes[i];
      if (refers_to_counter(node.kind)) {
        ids.push_back(leaf(*symbol->operands[i], accumulation_of(node)));
        continue;
      }
      Term term = term_of_node(*symbol, node, ids);
      term.single = shapes[i].known && shapes[i].shape.records == 1;
      term.shape = shapes[i].shape;
      term.is_counted = is_counted(shapes[i]);
      term.growth = growth_of(quantities[i]);
      ids.push_back(intern(std::move(term)));
    }
    roots_[symbol] = ids.back();
  }
  return leaf(root, Accumulation::None);
}

// The XCCs count nearly the same cycles.
bool SumSolver::is_maximum_of_clock(const Term& term) const {
  const Term& operand = terms_[term.left];
  return clocks_ == ClockRule::MeanForMaximum && term.kind == NodeKind::Reduce &&
         term.node->reduction == Reduction::Max && operand.kind == NodeKind::Name &&
         !operand.single && has_trait(operand.text, Trait::Clock);
}

bool SumSolver::keeps_sums(const Term& term) const {
  const bool is_mean = term.node->reduction == Reduction::Average || is_maximum_of_clock(term);
  const bool is_scaled_sum = is_mean && knows_gpu_ && term.is_counted && !term.needs_release;
  return countercheck::keeps_sums(term.kind, term.is_sum || is_scaled_sum, terms_[term.left].single,
                                  terms_[term.right].single);
}

bool SumSolver::follows_from_sums(const Part& part) const {
  const Term& term = terms_[part.first];
  const std::vector<bool>& solvable = part.second->solvable;
  return has_operand(term.kind) && keeps_sums(term) && solvable[term.left] &&
         (!is_binary(term.kind) || solvable[term.right]);
}

bool SumSolver::is_solvable(AvailableTerms& available, std::uint32_t root) const {
  std::vector<bool>& has_records = available.has_records;
  for (auto id = static_cast<std::uint32_t>(available.solvable.size()); id <= root; ++id) {
    const Term& term = terms_[id];
    const bool by_instance = available.with_instances.count(id) > 0 ||
                             (has_operand(term.kind) && has_records[term.left] &&
                              (!is_binary(term.kind) || has_records[term.right]));
    const bool solvable = by_instance || term.number || available.recorded.count(id) > 0 ||
                          follows_from_sums({id, &available});
    available.solvable.push_back(solvable);
    has_records.push_back(by_instance || (solvable && term.single));
  }
  return available.solvable[root];
}

// The first pass that gives all of a term, or else all passes together.
SumSolver::AvailableTerms& SumSolver::source_for(std::uint32_t id) {
  for (auto& [pass, available] : by_pass_) {
    if (is_solvable(available, id)) return available;
  }
  return all_passes_;
}

SumSolver::Part SumSolver::operand_of(const Part& user, std::uint32_t id) {
  return {id, user.second == &all_passes_ ? &source_for(id) : user.second};
}

// The part, and what is below it, down to recorded instances and single values.
std::set<std::uint32_t> SumSolver::terms_by_instance(const Part& part) const {
  std::set<std::uint32_t> found;
  for (std::vector<std::uint32_t> pending{part.first}; !pending.empty();) {
    const std::uint32_t id = pending.back();
    pending.pop_back();
    const Term& term = terms_[id];
    const bool is_input =
        id != part.first && (term.single || part.second->with_instances.count(id) > 0);
    if (!found.insert(id).second || is_input) continue;
    pending.push_back(term.left);
    if (is_binary(term.kind)) pending.push_back(term.right);
  }
  return found;
}

// The parts that must have their steps before this one.
std::vector<SumSolver::Part> SumSolver::needs_of(const Part& part) {
  const Term& term = terms_[part.first];
  std::vector<Part> needs;
  if (term.number || part.second->recorded.count(part.first) > 0) return needs;
  if (follows_from_sums(part)) {
    needs.push_back(operand_of(part, term.left));
    if (is_binary(term.kind)) needs.push_back(operand_of(part, term.right));
    return needs;
  }
  for (const std::uint32_t id : terms_by_instance(part)) {
    if (id != part.first && terms_[id].single) needs.push_back(operand_of(part, id));
  }
  return needs;
}

InstancePart SumSolver::compile_part(const Part& part, const std::map<Part, std::uint32_t>& steps,
                                     std::set<std::uint32_t>& passes) {
  ProgramBuilder builder;
  std::vector<InstancePart::Input> inputs;
  std::map<std::uint32_t, Compiled> values;
  const auto& with_instances = part.second->with_instances;
  for (const std::uint32_t id : terms_by_instance(part)) {
    const Term& term = terms_[id];
    Compiled& value = values[id];
    if (id != part.first && term.single) {
      inputs.push_back({false, steps.at(operand_of(part, id))});
      value = builder.input({{}, scalar_shape()});
    } else if (const auto found = with_instances.find(id); found != with_instances.end()) {
      inputs.push_back({true, found->second.series});
      passes.insert(found->second.pass);
      value = builder.input({{}, term.shape});
    } else {
      builder.enter(term.owner->expression);
      const Compiled& left = values.at(term.left);
      value = is_binary(term.kind) ? builder.arithmetic(term.kind, left, values.at(term.right))
              : term.kind == NodeKind::Reduce ? builder.reduce(*term.node, left)
                                              : builder.select(*term.node, left);
      value.is_temporary = false;  // Several terms may use it.
    }
  }
  return {std::move(inputs), builder.finish(values.at(part.first))};
}

Recipe SumSolver::extract(AvailableTerms& available, std::uint32_t root) {
  std::map<Part, std::uint32_t> steps;
  for (std::vector<Part> pending{{root, &available}}; !pending.empty();) {
    const Part part = pending.back();
    pending.pop_back();
    if (!steps.emplace(part, 0).second) continue;
    for (const Part& need : needs_of(part)) pending.push_back(need);
  }
  Recipe recipe;
  const auto add = [&](const Recipe::Step& step) {
    recipe.steps.push_back(step);
    return static_cast<std::uint32_t>(recipe.steps.size() - 1);
  };
  std::set<std::uint32_t> passes;
  for (auto& [part, step] : steps) {
    const Term& term = terms_[part.first];
    const auto& recorded = part.second->recorded;
    if (const auto found = recorded.find(part.first); found != recorded.end()) {
      step = add_recorded(recipe, found->second, term.growth);
      passes.insert(found->second.pass);
    } else if (term.number) {
      step = add({NodeKind::Number, *term.number, 0, 0});
    } else if (!follows_from_sums(part)) {
      const auto index = static_cast<std::uint32_t>(recipe.parts.size());
      recipe.parts.push_back(std::make_shared<InstancePart>(compile_part(part, steps, passes)));
      step = add({NodeKind::Reduce, 0, index, 0, term.growth});
    } else if (is_binary(term.kind)) {
      step = add({term.kind, 0, steps.at(operand_of(part, term.left)),
                  steps.at(operand_of(part, term.right))});
    } else {
      step = steps.at(operand_of(part, term.left));
      if (term.is_sum || terms_[term.left].single) continue;
      recipe.has_mean_clock |= is_maximum_of_clock(term);
      const double group =
          static_cast<double>(terms_[term.left].shape.records) / term.shape.records;
      step = add({NodeKind::Divide, 0, step, add({NodeKind::Number, group, 0, 0})});
    }
  }
  recipe.mixes_passes = passes.size() > 1;
  return recipe;
}

std::optional<Recipe> SumSolver::choose_recipe(const Symbol& symbol) {
  const std::uint32_t root = term_of(symbol);
  if (!is_solvable(all_passes_, root)) return std::nullopt;
  // The profiler's own value for this very counter is best. That of another with the same formula
  // is not: it may not agree with the inputs that are shown beside it.
  if (const auto own = recorded_.find(&symbol); own != recorded_.end()) {
    Recipe recipe;
    add_recorded(recipe, own->second, terms_[root].growth);
    return recipe;
  }
  const auto recorded = all_passes_.recorded.find(root);
  if (recorded != all_passes_.recorded.end() && is_binary(terms_[root].kind)) {
    for (auto& [pass, available] : by_pass_) {
      if (available.recorded.count(root) == 0 && is_solvable(available, root)) {
        return extract(available, root);
      }
    }
  }
  return extract(recorded != all_passes_.recorded.end() ? all_passes_ : source_for(root), root);
}

std::optional<Recipe> SumSolver::solve(const Symbol& symbol) {
  std::optional<Recipe> recipe = choose_recipe(symbol);
  if (recipe) recipe->needs_divisors = symbol.is_metric;
  return recipe;
}

Obstacle SumSolver::obstacle_at(std::uint32_t id, const Symbol& asked) {
  Obstacle obstacle;
  obstacle.part = slice(terms_[id].owner->expression, terms_[id].span);
  obstacle.part_is_arithmetic = is_binary(terms_[id].kind);
  obstacle.part_is_average =
      terms_[id].node->reduction == Reduction::Average && context_.gpu.properties.empty();
  obstacle.part_needs_release =
      terms_[id].node->reduction == Reduction::Average && terms_[id].needs_release;
  Scope& scope = context_.scope;
  for (const TableRow* row : scope.table().rows_for(scope.architecture())) {
    const Symbol* other = scope.resolve(row->name);
    if (other != &asked && other->resolved && term_of(*other) == id) {
      obstacle.counters_for_part.push_back(row->name);
    }
  }
  return obstacle;
}

Obstacle SumSolver::find_obstacle(const Symbol& symbol) {
  Obstacle obstacle;
  std::set<std::uint32_t> seen;
  std::optional<std::uint32_t> needing_instances;
  std::vector<std::uint32_t> pending{term_of(symbol)};
  while (!pending.empty()) {
    const std::uint32_t id = pending.back();
    pending.pop_back();
    if (!seen.insert(id).second || is_solvable(all_passes_, id)) continue;
    const Term& term = terms_[id];
    if (term.kind == NodeKind::Number) {
      obstacle.missing.clear();
      obstacle.unknown_constant = term.text;
      break;
    }
    if (term.kind == NodeKind::Name) {
      obstacle.missing.emplace_back(term.text, term.mode);
      continue;
    }
    const bool has_operands = all_passes_.solvable[term.left] &&
                              (!is_binary(term.kind) || all_passes_.solvable[term.right]);
    if (has_operands && !needing_instances) needing_instances = id;
    obstacle.needs_instances |= !keeps_sums(term);
    if (is_binary(term.kind)) pending.push_back(term.right);
    pending.push_back(term.left);
  }
  const bool lacks_input = !obstacle.missing.empty() || !obstacle.unknown_constant.empty();
  return lacks_input || !needing_instances ? obstacle : obstacle_at(*needing_instances, symbol);
}

}  // namespace countercheck
