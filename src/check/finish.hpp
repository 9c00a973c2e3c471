// Every command's findings end here, so that ignore comments, purposes and configured severities
// mean the same in all of them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/file_report.hpp"
#include "base/diagnostics/span.hpp"
#include "base/error.hpp"
#include "base/yaml/yaml.hpp"
#include "check/config/settings.hpp"
#include "check/findings.hpp"
#include "check/report.hpp"
#include "model/analysis/scope.hpp"

namespace countercheck {

/// The counters that a command asks for, with all that they use. It decides which findings of a
/// supporting file matter. For `plan A -E f.yaml`, where f.yaml defines
///
///     A: B*2            asked for
///     B: SQ_WAVES*0.5   used by A, so its error is kept
///     C: SQ_WAVES*0.5   spoils only C, so it is dropped, and C is listed in `faulty_others`
///     D: NOPE+1         kept, since the profiler aborts whatever is asked for
struct NeededCounters {
  std::vector<std::string> architectures;
  CounterNames counters{};
  /// For a command that vouches for the whole file. Also set where a fault hides the definition of
  /// one of the counters, since any error may be that fault.
  bool wants_every_error = false;
  /// Filled in by `finish`: the other counters that have errors.
  CounterNames faulty_others{};
};

/// Adds a linked symbol.
void add_needed(NeededCounters& needed, const Symbol& symbol);

/// One use of a file, judged alone.
struct Judgement {
  Settings settings;
  Findings findings;
  std::vector<std::string> architectures{};  ///< Those that it was judged for.
  bool is_whole_table = false;
  /// The settings are the file's own, and not those of a file that names it. Where a file has such
  /// a use, only that decides its fixes.
  bool is_own = true;
  /// What any other target would give. Without it, no ignore comment is called unused.
  std::function<Findings()> on_any_target{};
  /// Judges the file on one target. Without it, no older release is looked at.
  std::function<Findings(const Target&)> on_older_release{};
  const Document* document = nullptr;  ///< If it is one of definitions.
};

/// What `finish` needs to know of a file.
struct FileFacts {
  FileReport report;                   ///< With no findings yet.
  const YamlDocument* yaml = nullptr;  ///< Null for an input that has no comments.
  bool is_list = false;
  std::vector<Span> commands{};  ///< Of a script. An ignore comment covers all lines of one.
  std::function<bool(Span)> is_in_branch{};
  bool may_quote_comments =
      false;  ///< As a manual does. Its ignore comments count, and are never at fault.
};

/// Applies the file's ignore comments, and each use's purpose and severities, and merges what is
/// left. Of a supporting file it keeps only the errors. With `needed` it keeps the warnings too,
/// but nothing that harms only counters which are not asked for.
FileReport finish(FileFacts file, std::vector<Judgement> uses, NeededCounters* needed = nullptr);

/// For diagnostics that hold on every target of the settings.
FileReport finish_report(FileReport file, const Settings& settings,
                         const YamlDocument* yaml = nullptr);

/// Finishes findings that point into a word of the command line, and adds them if any are left.
void report_on_argument(Report& report, const std::string& argument, Diagnostics diagnostics,
                        const Settings& settings);

/// The same for the reason why that word gives no result.
void report_not_computable(Report& report, const std::string& argument, Span span,
                           const CannotCompute& reason, const Settings& settings,
                           const std::string& counter = {});

}  // namespace countercheck
