// The families of rules, a source file each. definitions.cpp says when each runs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/purpose.hpp"
#include "check/rules/check.hpp"
#include "model/analysis/scope.hpp"
#include "model/catalog/target.hpp"
#include "model/definitions/document.hpp"
#include "model/expression/expression.hpp"

namespace countercheck {

bool is_too_much_work(const Document& document);

/// For a file whose role is not known. If it seems to replace the table, a note says so.
bool seems_whole_table(const Document& document, const Target& target, Diagnostics& diagnostics);

/// Runs last, since another finding may explain why the file has nothing for the target.
void check_target_is_served(const Document& document, const Target& target, Findings& findings);

/// Whether the release reads this kind of file at all.
bool check_file_format(const Document& document, const Check& check, Diagnostics& diagnostics);

/// A formula with the definition that holds it, if a file does.
struct WrittenFormula {
  const Expression& formula;
  const Definition* definition;
  std::string_view counter;
  std::vector<std::string> architectures;  ///< Sorted.
  bool is_metric = false;                  ///< Matters only without a definition.
};

/// The grammar, dimensions and modes of a formula, which are the same on every architecture.
void check_syntax(Check& check, const WrittenFormula& written);

/// All the rules on formulas and events. Faults that stop the profiler on every GPU are looked for
/// on every architecture; the others only on the target's.
void check_symbols(ArchitectureCheck& check);

void check_duplicates(ArchitectureCheck& check);

/// Runs after all architectures, since only then is it known how much of an entry can go.
void add_duplicate_fixes(const Document& document, Check& check);

/// The architecture's name, the names in formulas, and cycles.
void check_references(ArchitectureCheck& check);

bool is_known_architecture(Check& check, std::string_view architecture);

/// Reports an architecture without built-in counters where a definition lists it. It is an error
/// if the formula uses the built-in counter `needed`.
void report_architecture(ArchitectureCheck& check, const Symbol& symbol, bool known,
                         std::string_view needed);

/// Reduce operations, which the profiler reads only when it evaluates.
void check_operations(ArchitectureCheck& check);

void check_accumulates(ArchitectureCheck& check);
void check_counter_names(ArchitectureCheck& check);
void check_numbers(ArchitectureCheck& check);
void check_operands(ArchitectureCheck& check);

/// For a name in a formula that is meant as the number of XCCs, which the profiler lacks.
void offer_count_of_xccs(ArchitectureCheck& check, const Symbol& symbol, Span name,
                         Finding& finding);

void check_selects(ArchitectureCheck& check);
void check_aliases(ArchitectureCheck& check);
void check_dimensions(ArchitectureCheck& check);
void check_units(ArchitectureCheck& check);

/// For a finding that holds on only these GPUs of the architecture.
void keep_for_note(ArchitectureCheck& check, const Diagnostic& finding,
                   const std::vector<std::string>& gpus);
Diagnostics note_on_device_findings(const DeviceFindings& partial);
void check_hardware(ArchitectureCheck& check);
void check_single_pass(ArchitectureCheck& check);

/// Metrics that no plan can collect. Runs last, and passes over those that have an error already.
void check_metric_parts(const Document& document, const Check& check, Findings& findings);

}  // namespace countercheck
