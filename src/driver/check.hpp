// The check of one input. Every front end checks through here.
#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "analysis/scope.hpp"
#include "catalog/release.hpp"
#include "catalog/target.hpp"
#include "config/settings.hpp"
#include "definitions/document.hpp"
#include "driver/finish.hpp"
#include "driver/report.hpp"
#include "driver/shared_work.hpp"
#include "input/input.hpp"
#include "lists/counter_list.hpp"
#include "source/file_report.hpp"
#include "source/source.hpp"

namespace countercheck {

/// An input as its reader leaves it.
using Parsed = std::variant<DocumentPtr, CounterList>;

Parsed parse_input(Input input, ReferencedFiles* shared = nullptr);
const Source& source_of(const Parsed& parsed);

/// The definitions among some inputs, which may list an architecture that no table has.
std::vector<DocumentPtr> documents_among(const std::vector<const Parsed*>& inputs);

/// The verdict on one input.
struct Checked {
  Parsed input;
  FileReport file;
  std::shared_ptr<const Target> target;
  std::vector<std::string> architectures;  ///< Those that it was judged for.
  bool standalone = false;                 ///< It was taken as a whole table.
  /// The files that its jobs or commands name: the lists, and the definitions that have findings.
  std::vector<FileReport> job_files{};
  std::vector<std::shared_ptr<const Target>> other_targets{};
};

/// Its target, with only the other extra files if the input is one itself.
Target target_before(const Checked& checked);

/// Runs every rule. The input's name is also taken for its path, so that a file given with -E is no
/// duplicate of itself. `demand` is for the definitions of a list's jobs.
Checked check_parsed(Parsed input, const Settings& settings, Demand* demand = nullptr);
Checked check_parsed(Parsed input, const Settings& settings, SharedWork& shared,
                     Demand* demand = nullptr);

/// `read_input`, `parse_input` and `check_parsed`.
Checked check_text(NamedText text, const Settings& settings);

/// Adds a file to a report, whose target then covers the file's.
void add_to_report(Report& report, Checked checked);

/// Adds `Checked::job_files`. One that the report has already gains only the findings that it
/// lacks. Their fixes are not safe, since they may not suit the file's other uses.
void add_uses_of_files(Report& report, const std::vector<FileReport>& job_files);

/// Adds what the profiler's environment would stop it on.
void check_environment(Report& report, const Settings& settings);

/// Adds the findings of the target's extra files, since the profiler would load them too. Files
/// that the report has already are left out.
void check_extras(Report& report, const Settings& settings, Demand* demand = nullptr,
                  const Inputs& inputs = {});
void check_extras_of_each(Report& report, const std::vector<const Settings*>& all_settings);

}  // namespace countercheck
