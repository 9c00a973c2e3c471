// Finds out how a counter follows from results, which may hold only sums over instances.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/diagnostics/span.hpp"
#include "model/analysis/context.hpp"
#include "model/analysis/metric_inputs.hpp"
#include "model/analysis/quantities.hpp"
#include "model/analysis/scope.hpp"
#include "model/evaluate/recipe.hpp"
#include "model/expression/expression.hpp"

namespace countercheck {

/// A counter in the results.
struct Recorded {
  const Symbol* symbol;
  std::uint32_t series;
  std::uint32_t pass;
  bool has_instances = false;
  bool has_other_count = false;  ///< The file has more or fewer instances than the GPU should.
  std::uint32_t factor = 1;      ///< The symbol is so many times the series.
};

/// Whether the mean of a clock over the XCCs may stand in for its maximum.
enum class ClockRule : std::uint8_t { Exact, MeanForMaximum };

/// Why a counter has no recipe. Only one of the three causes is set.
struct Obstacle {
  std::string unknown_constant;
  /// Events that the results lack, by name.
  std::vector<std::pair<std::string, Accumulation>> missing;
  bool needs_instances = false;  ///< The sums of the missing events would not do.
  /// The text of a part that needs each instance's value.
  std::string_view part;
  bool part_is_arithmetic = false;
  bool part_is_average = false;
  bool part_needs_release = false;
  std::vector<std::string_view> counters_for_part;  ///< Built-in ones with that very formula.
};

/// Finds the recipes that are exact. A sum passes through addition and through scaling, and nothing
/// else; the rest needs a single value, each instance's value, or a recorded counter with that very
/// formula.
class SumSolver {
 public:
  SumSolver(ArchitectureContext& context, const std::vector<Recorded>& recorded,
            ClockRule clocks = ClockRule::Exact);

  /// For a resolved symbol; of one with several records, the recipe gives their sum, as the
  /// profiler does. It takes each part's inputs from one pass if it can.
  /// Throws Error if its instances do not pair up.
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
    const Node* node = nullptr;
    Shape shape{};
    bool is_counted = false;  // The number of its records is certain.
    Growth growth = Growth::Fixed;
    bool needs_release = false;  // That is not known, and the number of its records depends on it.
  };
  /// What some passes offer: recorded terms, and for each term whether its sum follows from them.
  struct AvailableTerms {
    std::map<std::uint32_t, Recorded> recorded;
    std::map<std::uint32_t, Recorded> with_instances;
    std::vector<bool> solvable;
    std::vector<bool> has_records;  // The value of each of its records follows.
  };
  using Part = std::pair<std::uint32_t, AvailableTerms*>;  // A term, and where it comes from.

  std::uint32_t intern(Term term);
  std::vector<const Symbol*> formulas_without_terms(const Symbol& root) const;
  std::uint32_t term_of(const Symbol& symbol);
  std::uint32_t leaf(const Symbol& symbol, Accumulation mode);
  Term term_of_node(const Symbol& symbol, const Node& node,
                    const std::vector<std::uint32_t>& ids) const;
  Obstacle obstacle_at(std::uint32_t id, const Symbol& asked);
  bool is_maximum_of_clock(const Term& term) const;
  bool keeps_sums(const Term& term) const;
  bool is_solvable(AvailableTerms& available, std::uint32_t root) const;
  AvailableTerms& source_for(std::uint32_t id);
  bool follows_from_sums(const Part& part) const;
  Part operand_of(const Part& user, std::uint32_t id);
  std::set<std::uint32_t> terms_by_instance(const Part& part) const;
  std::vector<Part> needs_of(const Part& part);
  InstancePart compile_part(const Part& part, const std::map<Part, std::uint32_t>& steps,
                            std::set<std::uint32_t>& passes);
  Recipe extract(AvailableTerms& available, std::uint32_t root);
  std::optional<Recipe> choose_recipe(const Symbol& symbol);

  ArchitectureContext& context_;
  bool knows_gpu_;
  ClockRule clocks_;
  std::map<std::string_view, bool> needs_release_;  // By block.
  std::vector<Term> terms_;
  std::map<std::tuple<NodeKind, std::string, Accumulation, std::uint32_t, std::uint32_t>,
           std::uint32_t>
      ids_;
  std::unordered_map<const Symbol*, std::uint32_t> roots_;
  std::unordered_map<const Symbol*, Recorded> recorded_;
  std::map<std::uint32_t, AvailableTerms> by_pass_;
  AvailableTerms all_passes_;
};

}  // namespace countercheck
