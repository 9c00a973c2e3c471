// rocprofv3's CSV holds one number for each counter and dispatch: the sum of its records
// (lib/output/generateCSV.cpp: generate_csv). Some formulas follow exactly from such sums, and the
// others must be refused, since any number would be wrong.
//
// Every formula, asked for or recorded, is expanded into terms, and equal parts become one term.
// The sum of a term is known if it is recorded, is a number, or follows from its operands' sums:
//
//   A+B, A-B         if both have one record, or both have several
//   A*k, k*A, A/k    if k has one record
//   reduce(A,sum)    always; any other reduce or select only if A has one record
//
// With TCC_HIT_sum and TCC_MISS recorded, reduce(TCC_HIT,sum)/reduce(TCC_HIT+TCC_MISS,sum) is
// solvable: the first gives the sum of TCC_HIT, the sums add, and the divisor has one record.
// TCC_HIT/TCC_MISS is not, because a sum of quotients is no quotient of sums.
#include "evaluate/sums.hpp"

#include <set>

#include "analysis/derivation.hpp"
#include "expression/lexer.hpp"
#include "expression/numbers.hpp"

namespace countercheck {

SumSolver::SumSolver(ArchitectureContext& context, const std::vector<Recorded>& recorded)
    : context_(context) {
  for (const Recorded& one : recorded) {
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
  if (node.kind == NodeKind::Number) {
    term.text = slice(formula.text, node.span);
    term.number = plain_value(term.text);
    return term;
  }
  term.left = ids[node.left];
  if (is_binary(node.kind)) {
    term.right = ids[node.right];
  } else {
    term.text =
        without_spaces(slice(formula.text, {formula.nodes[node.left].outer.end, node.span.end}));
    term.is_sum = node.reduction == Reduction::Sum;
  }
  return term;
}

std::uint32_t SumSolver::term_of(const Symbol& root) {
  if (const auto known = roots_.find(&root); known != roots_.end()) return known->second;
  for (const Symbol* symbol : topological_order(root)) {
    if (symbol->kind != SymbolKind::Derived || roots_.count(symbol) > 0) continue;
    const Expression& formula = *symbol->formula;
    const std::vector<ShapeInfo> shapes = context_.shapes.infer(*symbol).nodes;
    std::vector<std::uint32_t> ids;
    for (std::size_t i = 0; i < formula.nodes.size(); ++i) {
      const Node& node = formula.nodes[i];
      if (refers_to_counter(node.kind)) {
        ids.push_back(leaf(*symbol->operands[i], accumulation_of(node)));
        continue;
      }
      Term term = term_of_node(*symbol, node, ids);
      term.single = shapes[i].known && shapes[i].shape.records == 1;
      ids.push_back(intern(std::move(term)));
    }
    roots_[symbol] = ids.back();
  }
  return leaf(root, Accumulation::None);
}

bool SumSolver::keeps_sums(const Term& term) const {
  return countercheck::keeps_sums(term.kind, term.is_sum, terms_[term.left].single,
                                  terms_[term.right].single);
}

bool SumSolver::is_solvable(AvailableTerms& available, std::uint32_t root) const {
  for (auto id = static_cast<std::uint32_t>(available.solvable.size()); id <= root; ++id) {
    const Term& term = terms_[id];
    const bool follows = has_operand(term.kind) && keeps_sums(term) &&
                         available.solvable[term.left] &&
                         (!is_binary(term.kind) || available.solvable[term.right]);
    available.solvable.push_back(follows || term.number || available.recorded.count(id) > 0);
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

Recipe SumSolver::extract(AvailableTerms& available, std::uint32_t root) {
  using Part = std::pair<std::uint32_t, AvailableTerms*>;  // A term, and where it comes from.
  const auto operand_of = [&](const Part& user, std::uint32_t id) {
    return Part{id, user.second == &all_passes_ ? &source_for(id) : user.second};
  };
  std::map<Part, std::uint32_t> steps;
  for (std::vector<Part> pending{{root, &available}}; !pending.empty();) {
    const Part part = pending.back();
    pending.pop_back();
    const Term& term = terms_[part.first];
    if (!steps.emplace(part, 0).second || part.second->recorded.count(part.first) > 0) continue;
    if (has_operand(term.kind)) pending.push_back(operand_of(part, term.left));
    if (is_binary(term.kind)) pending.push_back(operand_of(part, term.right));
  }
  Recipe recipe;
  std::set<std::uint32_t> passes;
  for (auto& [part, step] : steps) {
    const Term& term = terms_[part.first];
    step = static_cast<std::uint32_t>(recipe.steps.size());
    const auto& recorded = part.second->recorded;
    if (const auto found = recorded.find(part.first); found != recorded.end()) {
      recipe.steps.push_back({NodeKind::Name, 0, found->second.series, 0});
      passes.insert(found->second.pass);
    } else if (term.number) {
      recipe.steps.push_back({NodeKind::Number, *term.number, 0, 0});
    } else if (is_binary(term.kind)) {
      recipe.steps.push_back({term.kind, 0, steps.at(operand_of(part, term.left)),
                              steps.at(operand_of(part, term.right))});
    } else {
      step = steps.at(operand_of(part, term.left));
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
  const auto recorded = all_passes_.recorded.find(root);
  if (recorded != all_passes_.recorded.end() && recorded->second.symbol != &symbol &&
      is_binary(terms_[root].kind)) {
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
  if (recipe) recipe->needs_divisors = symbol.is_metric && is_identifier(symbol.name);
  return recipe;
}

Obstacle SumSolver::obstacle_at(std::uint32_t id, const Symbol& asked) {
  Obstacle obstacle;
  obstacle.part = slice(terms_[id].owner->expression, terms_[id].span);
  obstacle.part_is_arithmetic = is_binary(terms_[id].kind);
  Scope& scope = context_.scope;
  for (const TableRow* row : scope.table().rows_for(scope.architecture())) {
    const Symbol* other = scope.resolve(row->name);
    if (other != &asked && other->resolved && term_of(*other) == id) {
      obstacle.counters_for_part.push_back(row->name);
    }
  }
  return obstacle;
}

// A part that no collected input could mend comes before one that is only missing.
Obstacle SumSolver::find_obstacle(const Symbol& symbol) {
  Obstacle obstacle;
  std::set<std::uint32_t> seen;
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
    if (!keeps_sums(term)) return obstacle_at(id, symbol);
    if (is_binary(term.kind)) pending.push_back(term.right);
    pending.push_back(term.left);
  }
  return obstacle;
}

}  // namespace countercheck
