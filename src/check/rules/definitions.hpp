#pragma once

#include <string>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/purpose.hpp"
#include "base/source.hpp"
#include "model/analysis/scope.hpp"
#include "model/catalog/target.hpp"
#include "model/definitions/document.hpp"

namespace countercheck {

struct Verdict {
  Diagnostics diagnostics;                 ///< Sorted by place.
  std::vector<std::string> architectures;  ///< Those that the file was judged for.
  bool standalone = false;                 ///< The file was taken as a whole table.
};

/// Runs every rule on a definition file. The target's extra files are loaded before it.
Verdict check_definitions(const Document& document, const Target& target, Purpose purpose);
Verdict check_definitions(const Document& document, const Target& target, Purpose purpose,
                          SharedIndexes& indexes);

/// The same for each of the target's extra files, which see each other and add to the table. A
/// cycle through several is reported in the first, or in `foremost`.
std::vector<Verdict> check_extra_files(Target target, Purpose purpose, const Inputs& inputs = {},
                                       const Document* foremost = nullptr);

/// A symbol from Scope::add_formula.
struct FormulaInScope {
  Scope& scope;
  const Symbol& symbol;
};

/// Runs the rules for formulas on one that no file holds, in one scope or more.
Diagnostics check_formula(const Source& formula, const std::vector<FormulaInScope>& uses,
                          const Target& target, Purpose purpose);

}  // namespace countercheck
