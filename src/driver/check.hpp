#pragma once

#include <memory>
#include <string>
#include <vector>

#include "catalog/target.hpp"
#include "config/configuration.hpp"
#include "config/settings.hpp"
#include "definitions/document.hpp"
#include "diagnostics/diagnostic.hpp"
#include "diagnostics/rule.hpp"
#include "input/input.hpp"
#include "lists/counter_list.hpp"
#include "report/report.hpp"

namespace countercheck {

/// A report with no files yet.
Report start_report(const Target& target);

/// The verdict on one input.
struct Checked {
  FileReport file;
  DocumentPtr document;  ///< The definitions as read.
  std::shared_ptr<const Target> target;
  std::vector<std::string> architectures;
  bool standalone = false;
  // For a counter list:
  bool is_list = false;
  std::vector<DocumentPtr> job_extras{};  ///< For each job, its 'extra_counters', or null.
  std::vector<FileReport> faulty_extras{};
};

/// Runs every rule, ignore comment and configured severity. Every front end checks through here.
/// `name` is also taken for the text's path, so that a file given with -E is no duplicate of
/// itself.
Checked check_text(const std::string& name, std::string text, const Settings& settings);

/// The two halves of `check_text`.
Checked check_definition_file(const DocumentPtr& document, const Settings& settings);
Checked check_counter_list(CounterList& list, const Settings& settings);

/// Reads each job's 'extra_counters', from the working folder as rocprofv3 does, or else from the
/// list's. One that cannot be read adds a finding to the list.
std::vector<DocumentPtr> read_job_extras(CounterList& list);

/// Adds a file to a report, whose target then covers the file's.
void add_to_report(Report& report, const Checked& checked);

/// Adds the findings from `least` up of the target's extra files, since the profiler would load
/// them too. Files that the report has already are left out.
void check_extras(const Settings& settings, Report& report, Severity least = Severity::Error);

/// Gives each finding its rule's configured severity, and drops those that are turned off.
void apply_severities(const Severities& severities, Diagnostics& diagnostics);

/// Adds a word from the command line as an input of its own, for findings to point into.
FileReport& add_argument(Report& report, const std::string& argument);

}  // namespace countercheck
