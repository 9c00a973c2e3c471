#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/shape_inference.hpp"
#include "catalog/target.hpp"
#include "rules/findings.hpp"

// The families of rules, a source file each. check.cpp says when each runs.

namespace countercheck {

/// The findings that hold on only some GPUs of their architecture. They become one note.
struct DeviceFindings {
  Diagnostic first;
  std::set<std::uint32_t> places;
  std::set<std::string> gpus;
};

/// An identical duplicate, with the finding that is to get the fix.
struct RemovableDuplicate {
  DefinitionSite place;
  Diagnostic* finding;
};
using RemovableDuplicates = std::map<const Field*, RemovableDuplicate>;

/// What the rules have to go on for one file.
struct Check {
  const Document& document;
  const Target& target;
  bool standalone;  ///< The file is a whole table.
  DefinitionIndex& definitions;
  Findings& findings;
  /// The architectures that exist; filled when a name is first in doubt.
  std::vector<std::string> known_architectures;
  DeviceFindings on_some_gpus;
  RemovableDuplicates removable;
};

/// One architecture of the file.
struct ArchitectureCheck {
  Check& file;
  Scope& scope;
  std::vector<const Symbol*> symbols;  ///< The file's own definitions in force here, linked.
  bool targeted;
  Hardware hardware;
  // Only for an architecture of the target:
  std::vector<bool> is_used;           ///< By symbol index: whether another formula names it.
  std::vector<ShapeInference> shapes;  ///< One for each GPU to judge on.
};

/// Whether the release reads this kind of file at all.
bool check_format(const Document& document, const Target& target, bool standalone,
                  Diagnostics& diagnostics);

/// The grammar, dimensions and modes of a formula, which are the same on every architecture.
void check_syntax(Check& check, const Counter& counter, const Definition& definition);

void check_duplicates(ArchitectureCheck& check);

/// Runs after all architectures, since only then is it known how much of an entry can go.
void add_duplicate_fixes(const Document& document, const RemovableDuplicates& duplicates);

/// The architecture's name, the names in formulas, and cycles.
void check_references(ArchitectureCheck& check);

bool is_known_architecture(Check& check, std::string_view architecture);

/// Reports an architecture without built-in counters where a definition lists it. It is an error
/// if the formula uses the built-in counter `needed`.
void report_architecture(Check& check, const Symbol& symbol, bool known, std::string_view needed);

/// Reduce operations, which the profiler reads only when it evaluates.
void check_operations(ArchitectureCheck& check);

void check_accumulates(ArchitectureCheck& check);

void check_counter_names(ArchitectureCheck& check);
void check_literals(ArchitectureCheck& check);
void check_aliases(ArchitectureCheck& check);
void check_dimensions(ArchitectureCheck& check);
void report_device_findings(DeviceFindings& partial, Diagnostics& diagnostics);
void check_events(ArchitectureCheck& check);
void check_single_pass(ArchitectureCheck& check);

}  // namespace countercheck
