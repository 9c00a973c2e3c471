#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "analysis/context.hpp"
#include "analysis/scope.hpp"
#include "diagnostics/span.hpp"
#include "expression/expression.hpp"
#include "support/error.hpp"

// Computing counters from results that hold only each counter's sum over its instances.

namespace countercheck {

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
};

/// Finds the recipes that are exact. A sum passes through addition and through scaling, and nothing
/// else; the rest needs a single value, or a recorded counter with that very formula.
class SumSolver {
 public:
  SumSolver(ArchitectureContext& context, const std::vector<Recorded>& recorded);

  /// For a resolved symbol; of one with several records, the recipe gives their sum, as the
  /// profiler does. It takes all inputs from one pass if it can.
  std::optional<Recipe> solve(const Symbol& symbol);

  Refusal explain_failure(const Symbol& symbol);

 private:
  /// A part of an expanded formula. Equal parts are one term, and operands come before their users.
  struct Term {
    NodeKind kind;
    std::string text;  // The number, the counter, or all that follows the operand of a call.
    std::uint32_t left = 0;
    std::uint32_t right = 0;
    bool single = false;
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
  bool keeps_sums(const Term& term) const;
  bool is_solvable(AvailableTerms& available, std::uint32_t root) const;
  Recipe extract(const AvailableTerms& available, std::uint32_t root) const;

  ArchitectureContext& context_;
  std::vector<Term> terms_;
  std::map<std::tuple<NodeKind, std::string, std::uint32_t, std::uint32_t>, std::uint32_t> ids_;
  std::unordered_map<const Symbol*, std::uint32_t> roots_;
  std::map<std::uint32_t, AvailableTerms> by_pass_;
  AvailableTerms all_passes_;
};

}  // namespace countercheck
