#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/analysis/context.hpp"
#include "model/analysis/known_faults.hpp"
#include "model/evaluate/sums.hpp"
#include "results/read/timeline.hpp"

namespace countercheck {

enum class Origin : std::uint8_t {
  Own,       ///< The user's formula, or one from their files.
  Standard,  ///< A standard metric.
  Recorded,
  Derived,  ///< A built-in counter that follows from the recorded ones.
};

/// What a reader needs to know of a column.
struct Legend {
  std::string name;
  Origin origin = Origin::Recorded;
  std::string unit{};
  std::string formula{};  ///< Empty for a hardware counter.
  std::string meaning{};
  std::string part{};     ///< Of the GPU, such as "L2 cache", if it is known.
  std::string erratum{};  ///< What is known to be wrong with the counter itself, if anything is.
};

/// A counter to show for one timeline.
struct Column {
  Legend legend;
  Recipe recipe;
  /// For many dispatches together, where the ratio was recorded and its inputs were too.
  std::optional<Recipe> from_inputs{};
};

/// For each timeline. Those with the same GPU and series share theirs.
using Columns = std::vector<std::shared_ptr<const std::vector<Column>>>;

/// The recorded names that the target does not define. Of each, only the sum is known.
Inputs undefined_series(const Timeline& timeline, const Target& target);

/// Along a chain of counters each recipe repeats all before it, so computing every link takes
/// quadratic time. No built-in formula comes near this many steps.
inline constexpr std::size_t max_unasked_steps = 1000;

/// Makes the columns that a timeline gives exactly.
class ColumnMaker {
 public:
  /// `faulty` names the counters whose definitions have errors. Nothing is built on them.
  ColumnMaker(const Timeline& timeline, ArchitectureContext& context, const CounterNames& faulty);

  /// For a resolved symbol. Throws CannotCompute if the timeline does not give it.
  Column column_for(const Symbol& symbol, const std::string& name);

  /// The same, but it gives nothing.
  std::optional<Column> try_column(const Symbol& symbol, std::string_view name);

  /// Every derived counter and metric, and then the other recorded ones. `left_out` gains the
  /// faulty.
  std::vector<Column> all_columns(CounterNames& left_out);

  /// What `all_columns` has left out for taking over `max_unasked_steps`.
  const CounterNames& too_long() const { return too_long_; }

  /// The recorded counters that spoiled each other in their pass.
  const CounterNames& spoiled() const { return spoiled_; }

 private:
  std::vector<Recorded> sound_series();

  const Timeline& timeline_;
  ArchitectureContext& context_;
  const CounterNames& faulty_;
  CounterNames spoiled_;
  CounterNames too_long_;
  std::vector<Recorded> recorded_;
  std::optional<KnownFaults> faults_;
  std::optional<SumSolver> solver_;
  std::optional<SumSolver> solver_without_ratios_;
  std::optional<SumSolver> solver_with_mean_clock_;
};

}  // namespace countercheck
