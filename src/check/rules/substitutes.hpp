#pragma once

#include <string>
#include <string_view>

#include "model/analysis/scope.hpp"
#include "model/catalog/target.hpp"

namespace countercheck {

/// What to use in place of a counter that an architecture lacks.
struct Substitute {
  std::string help;  ///< Empty if nothing is known.
  std::string name;  ///< Set only if that counter counts the same.
};

/// A rename, a counterpart with its difference, a twin with the same formula, or that formula.
Substitute find_substitute(std::string_view name, Scope& scope, const Target& target);

}  // namespace countercheck
