#pragma once

#include "catalog/target.hpp"
#include "rules/findings.hpp"

// The families of rules, a source file each. check.cpp says when each runs.

namespace countercheck {

/// What the rules have to go on for one file.
struct Check {
  const Document& document;
  const Target& target;
  bool standalone;  ///< The file is a whole table.
  Layout& layout;
  Findings& findings;
  /// The architectures that exist; filled when a name is first in doubt.
  std::vector<std::string> known_architectures;
};

/// One architecture of the file.
struct ArchitectureCheck {
  Check& file;
  Scope& scope;
  std::vector<const Symbol*> symbols;  ///< The file's own definitions in force here, linked.
  bool targeted;
};

/// Whether the release reads this kind of file at all.
bool check_format(const Document& document, const Target& target, bool standalone,
                  Diagnostics& diagnostics);

/// The grammar, dimensions and modes of a formula, which are the same on every architecture.
void check_syntax(Check& check, const Counter& counter, const Definition& definition);

void check_duplicates(ArchitectureCheck& check);

/// The architecture's name, the names in formulas, and cycles.
void check_references(ArchitectureCheck& check);

bool is_known_architecture(Check& check, std::string_view architecture);

/// Reports an architecture without built-in counters where a definition lists it. It is an error
/// if the formula uses the built-in counter `needed`.
void report_architecture(Check& check, const Symbol& symbol, bool known, std::string_view needed);

/// Reduce operations, which the profiler reads only when it evaluates.
void check_operations(ArchitectureCheck& check);

void check_accumulates(ArchitectureCheck& check);

}  // namespace countercheck
