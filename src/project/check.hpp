// The check of one input. Every front end checks through here.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "base/diagnostics/file_report.hpp"
#include "base/source.hpp"
#include "check/config/settings.hpp"
#include "check/finish.hpp"
#include "check/report.hpp"
#include "jobs/lists/counter_list.hpp"
#include "model/analysis/scope.hpp"
#include "model/catalog/release.hpp"
#include "model/catalog/target.hpp"
#include "model/definitions/document.hpp"
#include "model/input/input.hpp"
#include "project/shared_work.hpp"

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
  /// The files that its jobs or commands name: those of `job_lists`, in that order, and then the
  /// definitions.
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

/// Makes the report's target cover the file's.
void add_targets_of(Report& report, const Checked& checked);

/// Adds a file to a report, whose target then covers the file's.
void add_to_report(Report& report, Checked checked);

/// Adds files as others use them, such as `Checked::job_files`, but no supporting one without
/// findings. One that the report has already gains only the findings that it lacks. Their fixes are
/// not safe, since they may not suit the file's other uses.
void add_uses_of_files(Report& report, const std::vector<FileReport>& uses);

/// Adds what the profiler's environment would stop it on.
void check_environment(Report& report, const Settings& settings);

/// The target's extra files, since the profiler would load them too. `judged` has the absolute
/// paths of those to leave out.
std::vector<FileReport> uses_of_extras(const Settings& settings, std::set<std::string> judged,
                                       Demand* demand = nullptr, const Inputs& inputs = {});

/// Adds the findings of those that the report does not have yet.
void check_extras(Report& report, const Settings& settings, Demand* demand = nullptr,
                  const Inputs& inputs = {});

}  // namespace countercheck
