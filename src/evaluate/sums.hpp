// Computes counters from results that hold only each counter's sum over its instances.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "analysis/context.hpp"
#include "analysis/scope.hpp"
#include "diagnostics/span.hpp"
#include "expression/expression.hpp"

namespace countercheck {

/// Whether the sum of a node's records follows from its operands' sums. `is_sum` is for a reduce.
constexpr bool keeps_sums(NodeKind kind, bool is_sum, bool is_left_single, bool is_right_single) {
  if (!is_binary(kind)) return is_left_single || is_sum;
  if (kind == NodeKind::Multiply) return is_left_single || is_right_single;
  return kind == NodeKind::Divide ? is_right_single : is_left_single == is_right_single;
}

/// A counter in the results.
struct Recorded {
  const Symbol* symbol;
  std::uint32_t series;
  std::uint32_t pass;
};

/// How one dispatch's value comes from the recorded series.
struct Recipe {
  struct Step {
    NodeKind kind;  ///< Number, Name for a series, or an operator.
    double number;
    std::uint32_t left;  ///< The series, or an earlier step.
    std::uint32_t right;
  };
  std::vector<Step> steps;  ///< The last gives the value.
  bool mixes_passes = false;
  /// A named metric has no value where it divides by zero. All else gives 0, as the profiler does.
  bool needs_divisors = false;
};

/// The value for one dispatch, which is not finite if an input is not. `series` gives the inputs.
template <typename Series>
double value_of(const Recipe& recipe, Series series, std::vector<double>& scratch) {
  scratch.clear();
  for (const Recipe::Step& step : recipe.steps) {
    double value = step.number;
    if (step.kind == NodeKind::Name) value = series(step.left);
    if (is_binary(step.kind)) value = apply(step.kind, scratch[step.left], scratch[step.right]);
    if (recipe.needs_divisors && step.kind == NodeKind::Divide && scratch[step.right] == 0) {
      return std::numeric_limits<double>::quiet_NaN();
    }
    if (!std::isfinite(value)) return std::numeric_limits<double>::quiet_NaN();
    scratch.push_back(value);
  }
  return scratch.back();
}

/// Why a counter has no recipe. Only one of the three causes is set.
struct Obstacle {
  std::string unknown_constant;
  /// Events that the results lack, by name.
  std::vector<std::pair<std::string, Accumulation>> missing;
  /// The text of a part that needs each instance's value.
  std::string_view part;
  bool part_is_arithmetic = false;
  std::vector<std::string_view> counters_for_part;  ///< Built-in ones with that very formula.
};

/// Finds the recipes that are exact. A sum passes through addition and through scaling, and nothing
/// else; the rest needs a single value, or a recorded counter with that very formula.
class SumSolver {
 public:
  SumSolver(ArchitectureContext& context, const std::vector<Recorded>& recorded);

  /// For a resolved symbol; of one with several records, the recipe gives their sum, as the
  /// profiler does. It takes each part's inputs from one pass if it can.
  std::optional<Recipe> solve(const Symbol& symbol);

  /// For a symbol that `solve` fails on.
  Obstacle find_obstacle(const Symbol& symbol);

 private:
  /// A part of an expanded formula. Equal parts are one term, and operands come before their users.
  struct Term {
    NodeKind kind;
    std::string text{};  // The number, the counter, or all that follows the operand of a call.
    std::uint32_t left = 0;
    std::uint32_t right = 0;
    Accumulation mode = Accumulation::None;  // Of a counter.
    bool is_sum = false;                     // A reduce that sums, over any dimensions.
    bool single = false;                     // It has one record.
    std::optional<double> number{};
    const Symbol* owner = nullptr;  // Whose formula has it, at `span`.
    Span span{};
  };
  /// What some passes offer: recorded terms, and for each term whether its sum follows from them.
  struct AvailableTerms {
    std::map<std::uint32_t, Recorded> recorded;
    std::vector<bool> solvable;
  };

  std::uint32_t intern(Term term);
  std::uint32_t term_of(const Symbol& symbol);
  std::uint32_t leaf(const Symbol& symbol, Accumulation mode);
  Term term_of_node(const Symbol& symbol, const Node& node,
                    const std::vector<std::uint32_t>& ids) const;
  Obstacle obstacle_at(std::uint32_t id, const Symbol& asked);
  bool keeps_sums(const Term& term) const;
  bool is_solvable(AvailableTerms& available, std::uint32_t root) const;
  AvailableTerms& source_for(std::uint32_t id);
  Recipe extract(AvailableTerms& available, std::uint32_t root);
  std::optional<Recipe> choose_recipe(const Symbol& symbol);

  ArchitectureContext& context_;
  std::vector<Term> terms_;
  std::map<std::tuple<NodeKind, std::string, Accumulation, std::uint32_t, std::uint32_t>,
           std::uint32_t>
      ids_;
  std::unordered_map<const Symbol*, std::uint32_t> roots_;
  std::map<std::uint32_t, AvailableTerms> by_pass_;
  AvailableTerms all_passes_;
};

}  // namespace countercheck
