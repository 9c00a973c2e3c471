#include "evaluate/sums.hpp"

#include <fmt/core.h>

#include <set>

#include "analysis/derivation.hpp"
#include "expression/lexer.hpp"
#include "expression/numbers.hpp"

namespace countercheck {
namespace {

bool is_sum(NodeKind kind, std::string_view arguments) {
  return kind == NodeKind::Reduce && starts_with(arguments, ",sum");
}

}  // namespace

SumSolver::SumSolver(ArchitectureContext& context, const std::vector<Recorded>& recorded)
    : context_(context) {
  for (const Recorded& one : recorded) {
    // The total of a sum is that of its operand.
    for (std::uint32_t id = term_of(*one.symbol);; id = terms_[id].left) {
      by_pass_[one.pass].recorded.emplace(id, one);
      all_passes_.recorded.emplace(id, one);
      if (!is_sum(terms_[id].kind, terms_[id].text)) break;
    }
  }
}

std::uint32_t SumSolver::intern(Term term) {
  const auto [known, is_new] =
      ids_.emplace(std::make_tuple(term.kind, term.text, term.left, term.right), terms_.size());
  if (is_new) terms_.push_back(std::move(term));
  return known->second;
}

std::uint32_t SumSolver::leaf(const Symbol& symbol, Accumulation mode) {
  if (symbol.kind == SymbolKind::Derived) return roots_.at(&symbol);
  if (symbol.kind == SymbolKind::Constant) {
    const auto value = constant_value(context_.gpu, symbol.name);
    return intern({NodeKind::Number, std::string(symbol.name), 0, 0, true,
                   value ? std::optional(static_cast<double>(*value)) : std::nullopt});
  }
  const ShapeInfo& value = context_.shapes.shape_of(symbol);
  const auto flags = static_cast<std::uint32_t>(use_of(symbol, mode).mode);
  return intern({NodeKind::Name, std::string(symbol.name), flags, 0,
                 value.known && value.shape.records == 1});
}

std::uint32_t SumSolver::term_of(const Symbol& root) {
  if (const auto known = roots_.find(&root); known != roots_.end()) return known->second;
  for (const Symbol* symbol : topological_order(root)) {
    if (symbol->kind != SymbolKind::Derived || roots_.count(symbol) > 0) continue;
    const Expression& formula = *symbol->formula;
    const std::vector<ShapeInfo> values = context_.shapes.infer(*symbol).nodes;
    std::vector<std::uint32_t> ids;
    for (std::size_t i = 0; i < formula.nodes.size(); ++i) {
      const Node& node = formula.nodes[i];
      if (refers_to_counter(node.kind)) {
        ids.push_back(leaf(*symbol->operands[i], accumulation_of(node)));
        continue;
      }
      Term term{node.kind, {},     0,        0, values[i].known && values[i].shape.records == 1,
                {},        symbol, node.span};
      if (node.kind == NodeKind::Number) {
        term.text = slice(formula.text, node.span);
        term.number = plain_value(term.text);
      } else if (is_binary(node.kind)) {
        term.left = ids[node.left];
        term.right = ids[node.right];
      } else {
        term.left = ids[node.left];
        term.text = without_spaces(
            slice(formula.text, {formula.nodes[node.left].outer.end, node.span.end}));
      }
      ids.push_back(intern(std::move(term)));
    }
    roots_[symbol] = ids.back();
  }
  return leaf(root, Accumulation::None);
}

// Whether the term's sum follows from its operands' sums.
bool SumSolver::keeps_sums(const Term& term) const {
  const bool left_single = terms_[term.left].single;
  if (!is_binary(term.kind)) return left_single || is_sum(term.kind, term.text);
  const bool right_single = terms_[term.right].single;
  if (term.kind == NodeKind::Multiply) return left_single || right_single;
  return term.kind == NodeKind::Divide ? right_single : left_single == right_single;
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

Recipe SumSolver::extract(const AvailableTerms& available, std::uint32_t root) const {
  std::map<std::uint32_t, std::uint32_t> steps;  // From term to step.
  for (std::vector<std::uint32_t> pending{root}; !pending.empty();) {
    const std::uint32_t id = pending.back();
    pending.pop_back();
    if (!steps.emplace(id, 0).second || available.recorded.count(id) > 0) continue;
    if (has_operand(terms_[id].kind)) pending.push_back(terms_[id].left);
    if (is_binary(terms_[id].kind)) pending.push_back(terms_[id].right);
  }
  Recipe recipe;
  std::set<std::uint32_t> passes;
  for (auto& [id, step] : steps) {
    const Term& term = terms_[id];
    step = static_cast<std::uint32_t>(recipe.steps.size());
    if (const auto recorded = available.recorded.find(id); recorded != available.recorded.end()) {
      recipe.steps.push_back({NodeKind::Name, 0, recorded->second.series, 0});
      passes.insert(recorded->second.pass);
    } else if (term.number) {
      recipe.steps.push_back({NodeKind::Number, *term.number, 0, 0});
    } else if (is_binary(term.kind)) {
      recipe.steps.push_back({term.kind, 0, steps.at(term.left), steps.at(term.right)});
    } else {
      step = steps.at(term.left);
    }
  }
  recipe.mixes_passes = passes.size() > 1;
  return recipe;
}

std::optional<Recipe> SumSolver::solve(const Symbol& symbol) {
  const std::uint32_t root = term_of(symbol);
  if (!is_solvable(all_passes_, root)) return std::nullopt;
  // The profiler's own value for this very counter is best.
  if (all_passes_.recorded.count(root) > 0) return extract(all_passes_, root);
  for (auto& [pass, available] : by_pass_) {
    if (is_solvable(available, root)) return extract(available, root);
  }
  return extract(all_passes_, root);
}

Refusal SumSolver::explain_failure(const Symbol& symbol) {
  // A part that no collected input could mend comes before one that is only missing.
  std::set<std::uint32_t> seen;
  std::vector<std::string> missing;
  for (std::vector<std::uint32_t> pending{term_of(symbol)}; !pending.empty();) {
    const std::uint32_t id = pending.back();
    pending.pop_back();
    if (!seen.insert(id).second || is_solvable(all_passes_, id)) continue;
    const Term term = terms_[id];
    if (term.kind == NodeKind::Number) {
      return Refusal{fmt::format("the value of {} is not known for these results", term.text),
                     "keep agent_info.csv beside them, or pass --gpu"};
    }
    if (term.kind == NodeKind::Name) {
      const auto mode = static_cast<Accumulation>(term.left);
      missing.push_back(
          mode == Accumulation::None
              ? term.text
              : fmt::format("a counter defined as accumulate({},{})", term.text, name_of(mode)));
    } else if (keeps_sums(term)) {
      if (is_binary(term.kind)) pending.push_back(term.right);
      pending.push_back(term.left);
    } else {
      const std::string part = quote(slice(term.owner->expression, term.span));
      std::string help = fmt::format(
          "have the profiler compute it: collect {}",
          is_identifier(symbol.name) ? truncated(symbol.name) : "a counter with this formula");
      for (const TableRow* row : context_.scope.table().rows_for(context_.scope.architecture())) {
        const Symbol* other = context_.scope.resolve(row->name);
        if (other != &symbol && other->resolved && term_of(*other) == id) {
          help += fmt::format(", or {} for this part", row->name);
        }
      }
      if (is_binary(term.kind)) {
        help += "; or, for the totals, write reduce(X,sum) for each counter";
      }
      return Refusal{part + " needs each instance's value, but the results hold only their sum",
                     help};
    }
  }
  return Refusal{"the results have no usable " + in_prose(missing),
                 "collect " + in_prose(missing) + " too"};
}

}  // namespace countercheck
