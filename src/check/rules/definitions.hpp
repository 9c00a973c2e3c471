#pragma once

#include <string>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/purpose.hpp"
#include "base/source.hpp"
#include "check/findings.hpp"
#include "check/report.hpp"
#include "model/analysis/scope.hpp"
#include "model/catalog/target.hpp"
#include "model/definitions/document.hpp"

namespace countercheck {

/// What the rules find in a definition file on one target.
struct Verdict {
  Findings findings;
  std::vector<std::string> architectures;  ///< Those that the file was judged for.
  bool is_whole_table = false;
};

/// Runs every rule on a definition file. The target's extra files are loaded before it, or if it is
/// a table, after it.
Verdict check_definitions(const Document& document, FileRole role, const Target& target,
                          Purpose purpose);

/// The same for each of the target's extra files, which see each other and add to the table. A
/// cycle through several is reported in the first.
std::vector<Verdict> check_extra_files(const Target& target, Purpose purpose,
                                       const Inputs& inputs = {});

/// A symbol from Scope::add_formula.
struct FormulaInScope {
  Scope& scope;
  const Symbol& symbol;
};

/// Runs the rules for formulas on one that no file holds, in one scope or more.
Findings check_formula(const Source& formula, const std::vector<FormulaInScope>& uses,
                       const Target& target, Purpose purpose);

}  // namespace countercheck
