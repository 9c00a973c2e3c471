#pragma once

#include <string>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/file_report.hpp"
#include "base/diagnostics/rule.hpp"
#include "model/catalog/target.hpp"

namespace countercheck {

/// What a definition file is to the profiler.
enum class FileRole : std::uint8_t {
  Unknown,  ///< Taken for extra counters, unless it redefines hundreds of the table's.
  Extra,    ///< It is given with -E, and adds to the table.
  Table,    ///< It replaces the table.
};

/// The findings of one run, and what they were judged against.
struct Report {
  std::vector<FileReport> files;
  std::vector<std::string> unreadable;  ///< Inputs that could not be read at all.
  std::string rocm;                     ///< Of several releases, the last.
  std::vector<std::string> releases;
  std::vector<std::string> older_releases;  ///< Those that were looked at too, since none is known.
  std::vector<std::string> gpus;            ///< Those that were named.
  std::string table;                        ///< "built-in", "standalone" or a path.
  std::vector<std::string> table_texts;     ///< Each table, with its rules, for people.
  bool has_only_built_in_tables = true;
  std::vector<std::string> architectures;
};

inline std::size_t count(const Report& report, Severity severity) {
  std::size_t total = 0;
  for (const FileReport& file : report.files) total += count(file.diagnostics, severity);
  return total;
}

/// A report with no files yet.
Report start_report(const Target& target);

/// Adds the target's release, GPUs and table, unless the report has them. A file in the role of a
/// table takes the place of that.
void add_target(Report& report, const Target& target, FileRole role = FileRole::Unknown);

/// "built-in tables of ROCm 7.0 and 7.2"
std::string describe_tables(const Report& report);

/// The profiler commands that were not fully judged.
std::size_t count_unchecked(const Report& report);

inline bool has_errors(const Report& report) { return count(report, Severity::Error) > 0; }

/// Whether it has errors, or with `strict`, warnings.
inline bool fails(const Report& report, bool strict) {
  return has_errors(report) || (strict && count(report, Severity::Warning) > 0);
}

/// The findings of one rule and severity.
struct RuleTally {
  Rule rule;
  Severity severity;
  std::size_t count = 0;
  std::size_t fixable = 0;  ///< By a safe fix, in a file that is named.
};

/// The most frequent first.
std::vector<RuleTally> tally_rules(const Report& report);

}  // namespace countercheck
