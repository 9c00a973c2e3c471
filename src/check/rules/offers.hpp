// No formula is offered before the rules have judged it: in its place, on every architecture that
// shares its text, and together with the counters that use it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "check/rules/check.hpp"

namespace countercheck {

/// A rewrite is shown whole, so a longer formula gets none.
inline constexpr std::size_t longest_rewritten = 1000;

/// What an edit does to its formula.
enum class Change : std::uint8_t {
  Spelling,     ///< It mends one place, so that the formula means what it was meant to.
  SameValues,   ///< It rewrites the whole, with the plain meaning of the old one.
  OtherValues,  ///< It gives other values, so no other counter may use it.
};

/// A formula with a fault, on one architecture.
struct Advised {
  const Definition* definition;  ///< Null for a formula that no file holds.
  std::string_view formula;      ///< Empty for a hardware counter.
  bool is_metric;
  std::string_view architecture;
  bool is_alone = false;  ///< The advice is to give this architecture a definition of its own.
};

Advised advised_in(const ArchitectureCheck& check, const Symbol& symbol);

/// False within a trial, and once there have been too many.
inline bool may_advise(const Check& check) {
  return check.neighbours && !check.neighbours->is_spent();
}

/// Whether an edit of the formula mends a fault of `rule`, and brings no new finding.
bool is_good_advice(Check& check, const Advised& advised, Rule rule, const Edit& edit,
                    Change change);

/// If it is, the finding gets a fix for the user to choose, and a help: `lead`, and then the whole
/// new formula.
bool offer(ArchitectureCheck& check, const Symbol& symbol, Finding& finding, std::string_view lead,
           const Edit& edit, Change change);

/// Whether a new counter, or metric, with this formula would have no error and no warning.
bool is_good_formula(Scope& scope, const Target& target, std::string_view formula,
                     DefinitionKind defined_as = DefinitionKind::Counter);

}  // namespace countercheck
