// A variable has a small set of possible values. Each knows the branches that lead to it, so values
// that exclude each other are never put together:
//
//     if x; then A=1 B=2; else A=3 B=4; fi      "$A $B" is "1 2" or "3 4"
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "jobs/shell/argument.hpp"

namespace countercheck {

/// Of more, a variable is taken to be unknown.
inline constexpr std::size_t most_values = 16;

/// One arm of one 'if', 'case' or loop, each time that it runs.
struct Decision {
  std::uint32_t condition;
  std::uint32_t arm;
};

using Decisions = std::vector<Decision>;

struct Value {
  std::vector<Argument> items{};    ///< One, unless it is an array.
  std::vector<std::string> keys{};  ///< For each item, if they were given.
  bool is_known = false;
  bool is_from_caller = false;  ///< The script has not set it, so a default counts.
  bool varies = false;          ///< It was set in a loop or a function.
  Decisions decisions{};
};

inline Value value_of(std::vector<Argument> items) { return {std::move(items), {}, true}; }

inline Value value_from_caller() {
  Value value;
  value.is_from_caller = true;
  return value;
}

using Variable = std::shared_ptr<const std::vector<Value>>;
using Variables = std::map<std::string, Variable, std::less<>>;

/// All arguments of the script or function.
inline constexpr std::string_view arguments_variable = "@";

Variable variable_of(std::vector<Value> values);
inline Variable unknown_variable() { return variable_of({Value{}}); }

/// One from the caller, if the script has not set it.
Variable find_variable(const Variables& variables, std::string_view name);

/// The variables at the end of one arm.
struct Outcome {
  Decisions decisions;
  Variables variables;
};

/// Leaves the values that go with its decisions.
void drop_impossible_values(Outcome& outcome);

/// What is possible after any of them.
Variables join_outcomes(const std::vector<Outcome>& outcomes);

/// Makes those unknown that differ from what they were.
void forget_changes(Variables& variables, const Variables& before);

enum class Likelihood : std::uint8_t { Impossible, Possible, Sure };

Likelihood likelihood_of(const Decisions& needs, const Decisions& made);

/// `made`, and those of `more` that it lacks.
Decisions with_decisions(Decisions made, const Decisions& more);

}  // namespace countercheck
