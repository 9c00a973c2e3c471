#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/span.hpp"
#include "base/yaml/yaml_keys.hpp"
#include "jobs/lists/referenced_files.hpp"
#include "jobs/lists/request.hpp"
#include "jobs/shell/argument.hpp"
#include "model/definitions/document.hpp"
#include "model/input/input.hpp"

namespace countercheck {

/// Counters that are collected together.
struct Group {
  Span span;
  std::vector<Request> requests;
  bool has_unknown_names = false;
};

/// A key of a job that has a value, or an option of a command.
struct Setting {
  std::string name;  ///< As a key: "kernel_trace".
  Span span;
  bool is_on = true;                  ///< Not false, 0 or empty.
  std::optional<std::string> text{};  ///< Its value, if that is one known text.
};

struct CounterList;

/// One run of the application; in a script, one rocprofv3 command.
struct Job {
  Span head;
  std::vector<Group> groups;       ///< In a command, one for each --pmc.
  bool multiplexed = false;        ///< Its groups take turns within one run.
  std::optional<Span> nested_pmc;  ///< The first list inside its 'pmc'.
  std::vector<Request> thread_trace_counters;
  std::vector<Setting> settings;
  std::vector<YamlEntry> options;  ///< Every key but 'pmc' and 'pmc_groups', even if empty.
  /// A slip, or an argument that is not known, may hide more settings.
  bool is_incomplete = false;
  Field extra_counters;
  DocumentPtr definitions;  ///< That file; null if there is none, or it cannot be read.
  bool has_unknown_definitions = false;     ///< So any name may exist.
  std::shared_ptr<const CounterList> list;  ///< What a command gives with -i, if that is known.

  // Only for a script's command.
  /// Where the script itself writes those two files, their texts.
  std::shared_ptr<const Argument> written_definitions;
  std::shared_ptr<const Argument> written_list;
  bool is_own_run = false;  ///< It is 'countercheck run', which makes the passes and knows metrics.
  std::string architecture;  ///< That such a command names.
  std::string release;       ///< Likewise, or that the script has loaded. Empty if it is not known.
};

/// Null if the job does not have it.
const Setting* find_setting(const Job& job, std::string_view name);

/// Counters, traces or samples.
bool collects_something(const Job& job);

/// An input for `rocprofv3 -i`, or a script's commands, as every release reads it. A slip whose
/// meaning is plain is reported, and read as it was meant.
struct CounterList {
  std::shared_ptr<const Input> input;  ///< Holds the text and its tree.
  std::vector<Job> jobs;
  Diagnostics diagnostics;
  std::vector<Span> commented_passes{};  ///< Each "pmc:" in a comment of a text list.
  std::vector<Span> commands{};          ///< Those of a script, which may take several lines.
  std::shared_ptr<const std::deque<std::string>> texts{};  ///< Own what a script's variables spell.
  std::vector<Span> branches{};  ///< The commands of a script under an 'if' or 'case', in order.
  std::vector<Span> mentions{};  ///< The words of a script or a text that may be counters, outside
                                 ///< of its commands.
};

/// Also reads each job's 'extra_counters': from the working folder as rocprofv3 does, or else from
/// the list's.
CounterList read_counter_list(Input input, ReferencedFiles* shared = nullptr);

/// One group of names from the command line or a caller, where patterns are allowed.
CounterList list_of_names(const std::vector<std::string>& names);

/// The name of the source of `list_of_options`.
inline constexpr const char* arguments_name = "<argument>";

/// The names of each --pmc of a command, as rocprofv3 would get them.
CounterList list_of_options(const std::vector<std::vector<std::string>>& passes);

/// The definition files that its jobs or commands give, each once.
std::vector<DocumentPtr> job_definitions(const CounterList& list);

/// The list as a script's command runs it: with its definitions, and with what it collects itself.
CounterList as_run_by(const Job& command, CounterList list);

/// The releases that a script's commands run with, each once. An empty one is not known.
std::vector<std::string> releases_of(const CounterList& script);

/// The script with only the commands of that release.
CounterList commands_with_release(CounterList script, const std::string& release);

bool lies_in_branch(const CounterList& list, Span span);

}  // namespace countercheck
