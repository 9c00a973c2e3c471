#pragma once

#include <string>
#include <vector>

#include "analysis/scope.hpp"
#include "catalog/target.hpp"
#include "definitions/document.hpp"
#include "diagnostics/diagnostic.hpp"
#include "diagnostics/purpose.hpp"
#include "source/source.hpp"

namespace countercheck {

struct Verdict {
  Diagnostics diagnostics;                 ///< Sorted by place.
  std::vector<std::string> architectures;  ///< Those that the file was judged for.
  bool standalone = false;                 ///< The file was taken as a whole table.
};

/// Runs every rule on a definition file. The target's extra definitions are loaded before it.
Verdict check_definitions(const Document& document, const Target& target, Purpose purpose,
                          const Inputs& inputs = {});

/// A symbol from Scope::add_formula.
struct FormulaInScope {
  Scope& scope;
  const Symbol& symbol;
};

/// Runs the rules for formulas on one that no file holds, in one scope or more.
Diagnostics check_formula(const Source& formula, const std::vector<FormulaInScope>& uses,
                          const Target& target, Purpose purpose);

}  // namespace countercheck
