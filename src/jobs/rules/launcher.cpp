#include "jobs/rules/launcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "jobs/lists/job_values.hpp"
#include "model/catalog/behaviour.hpp"
#include "model/catalog/job_conflicts.hpp"

namespace countercheck {
namespace {

bool has_pmc(const Job& job) { return find_setting(job, "pmc") != nullptr; }

bool is_on(const Job& job, std::string_view key) {
  const Setting* setting = find_setting(job, key);
  return setting != nullptr && setting->is_on;
}

std::size_t count_passes(const CounterList& list) {
  return static_cast<std::size_t>(std::count_if(list.jobs.begin(), list.jobs.end(), has_pmc));
}

std::set<std::string_view> names_in(const Group& group) {
  std::set<std::string_view> names;
  for (const Request& request : group.requests) names.insert(request.text);
  return names;
}

class LaunchCheck {
 public:
  LaunchCheck(const CounterList& list, const Release& release, Diagnostics& diagnostics)
      : list_(list),
        release_(release),
        diagnostics_(diagnostics),
        conflicts_(job_conflicts(release)) {}

  void check_list_file() {
    check_ending();
    if (has(release_, Behaviour::CommentedPmcRuns)) {
      for (const Span span : list_.commented_passes) {
        add(diagnostics_, Rule::EmptyPass, span,
            "'pmc:' in a comment still starts a run of the application, with no counters",
            "remove the line, or its 'pmc:'");
      }
    }
    if (list_.input->kind != InputKind::JobList) return;
    const std::size_t passes = count_passes(list_);
    for (const Job& job : list_.jobs) {
      check_groups(job);
      check_purpose(job);
      check_mix(job, nullptr, passes);
    }
  }

  void check_command(const Job& command) {
    const bool has_passes = has(release_, Behaviour::PassForEachPmc);
    if (!has_passes) check_repeated_pmc(command);
    if (!command.list) return check_mix(command, nullptr, command.groups.size());
    const std::size_t passes = command.groups.size() + count_passes(*command.list);
    for (const Job& job : command.list->jobs) {
      if (!has_passes) check_pmc_beside_list(command, job);
      check_shared_settings(command, job);
      check_mix(command, &job, passes);
    }
  }

 private:
  std::string spelt(std::string_view key) const {
    if (list_.input->kind != InputKind::Script) return quote(key);
    std::string option = "--" + std::string(key);
    std::replace(option.begin(), option.end(), '_', '-');
    return option;
  }

  // rocprofv3.py: parse_input.
  void check_ending() {
    const Input& input = *list_.input;
    const bool is_text = input.kind == InputKind::TextList;
    if (!input.extension || (!is_text && input.yaml.root == nullptr)) return;
    const std::string& ending = *input.extension;
    const bool is_text_ending =
        ending == ".txt" || (ending == ".text" && has(release_, Behaviour::TextEnding));
    if (is_text ? is_text_ending : is_one_of(ending, {".yaml", ".yml", ".json"})) return;
    add(diagnostics_, Rule::WrongFormat, {},
        "rocprofv3 tells a list's format by the end of its name, and refuses this one",
        std::string("rename the file to end in ") + (is_text ? ".txt" : ".yaml"))
        .concern = Concern::ListFile;
  }

  void check_groups(const Job& job) {
    const Setting* groups = find_setting(job, "pmc_groups");
    if (groups != nullptr && !has_pmc(job) && !has(release_, Behaviour::PmcGroups)) {
      add(diagnostics_, Rule::InvalidJob, groups->span,
          describe_release(release_.name) + " has no 'pmc_groups', and silently collects nothing",
          "make a job of each group");
    }
    if (!job.nested_pmc || has(release_, Behaviour::NestedPmc)) return;
    Diagnostic& diagnostic =
        add(diagnostics_, Rule::WrongType, *job.nested_pmc,
            fmt::format("before ROCm {}, 'pmc' takes no lists: {}", since(Behaviour::NestedPmc),
                        crashes),
            job.multiplexed ? "make each pass a job of its own, or use 'pmc_groups'"
                            : "remove the inner list");
    if (!job.multiplexed) diagnostic.concern = Concern::ListFile;
  }

  // rocprofv3.py: main.
  void check_purpose(const Job& job) {
    if (job.is_incomplete) return;
    if (!collects_something(job)) {
      const bool is_skipped = is_left_out(job);
      add(diagnostics_, Rule::EmptyPass, job.head,
          is_skipped ? "this job names nothing to collect, and is skipped"
                     : "this job runs the application but names nothing to collect",
          "add 'pmc: [NAME, …]', or remove the job");
    } else if (is_left_out(job)) {
      add(diagnostics_, Rule::SkippedJob, job.head,
          fmt::format("from ROCm {} on, rocprofv3 silently skips a job without 'pmc' if the list "
                      "has others",
                      since(Behaviour::SkipsJobsWithoutPmc)),
          job.multiplexed
              ? "write 'pmc' in place of 'pmc_groups', or put this job in a list of its own"
              : "put this job in a list of its own");
    }
  }

  bool is_left_out(const Job& job) const {
    return has(release_, Behaviour::SkipsJobsWithoutPmc) && list_.jobs.size() > 1 && !has_pmc(job);
  }

  // `listed` is a job of the list that a command gives. What is wrong with that job alone is
  // reported in its own file.
  void check_mix(const Job& job, const Job* listed, std::size_t passes) {
    for (const JobConflict& conflict : conflicts_) {
      const Setting* own = nullptr;
      const auto holds = [&](std::string_view key) {
        if (key == several_passes && own == nullptr && passes > 1 && listed != nullptr) {
          own = find_setting(job, "pmc");
        }
        if (key.empty() || key == several_passes) return key.empty() || passes > 1;
        if (own == nullptr && is_on(job, key)) own = find_setting(job, key);
        return is_on(job, key) || (listed != nullptr && is_on(*listed, key));
      };
      if (!holds(conflict.key) || !holds(conflict.other) || !holds(conflict.only_with) ||
          own == nullptr) {
        continue;
      }
      const bool is_about_passes = conflict.other == several_passes;
      add(diagnostics_, Rule::InvalidJob, own->span,
          fmt::format("rocprofv3 refuses {} together with {}", spelt(conflict.key),
                      is_about_passes ? "several passes" : spelt(conflict.other)),
          is_about_passes ? "start rocprofv3 once for each pass"
                          : "remove one of them, or make two runs of it")
          .concern = is_about_passes ? Concern::DefinitionFile : Concern::Any;
      return;
    }
    check_thread_trace(job);
  }

  // rocprofiler-sdk-tool/tool.cpp: tool_init.
  void check_thread_trace(const Job& job) {
    std::string_view given = "att_perfcounters";
    std::string_view missing = "att_perfcounter_ctrl";
    if (!is_on(job, given)) std::swap(given, missing);
    if (!is_on(job, "advanced_thread_trace") || !is_on(job, given) ||
        find_setting(job, missing) != nullptr || job.is_incomplete ||
        find_setting(job, "input") != nullptr) {
      return;
    }
    const bool is_command = list_.input->kind == InputKind::Script;
    Diagnostic& diagnostic =
        add(diagnostics_, Rule::InvalidJob, find_setting(job, given)->span,
            fmt::format("{} needs {}: the profiler aborts{}", spelt(given), spelt(missing),
                        is_command ? "" : ", unless the command line gives that"),
            fmt::format("add {}", spelt(missing)));
    if (!is_command) diagnostic.severity = Severity::Note;
  }

  void check_repeated_pmc(const Job& command) {
    if (command.groups.size() < 2) return;
    const Group& last = command.groups.back();
    const auto kept = names_in(last);
    for (const Group& group : command.groups) {
      const auto names = names_in(group);
      const bool loses_none = !group.has_unknown_names &&
                              std::includes(kept.begin(), kept.end(), names.begin(), names.end());
      if (loses_none || &group == &last) continue;
      add(diagnostics_, Rule::OverriddenOption, group.span,
          fmt::format(
              "before ROCm {}, only the last --pmc counts: rocprofv3 silently drops these counters",
              since(Behaviour::PassForEachPmc)),
          "put the passes in a list for -i, or give all names to 'countercheck run'")
          .related.push_back({last.span, "this one counts"});
    }
  }

  void check_pmc_beside_list(const Job& command, const Job& job) {
    if (command.groups.empty() || !has_pmc(job) || job.groups.empty() ||
        names_in(job.groups.front()) == names_in(command.groups.back())) {
      return;
    }
    add(diagnostics_, Rule::InvalidJob, command.groups.back().span,
        fmt::format("before ROCm {}, --pmc conflicts with the counters of -i: {}",
                    since(Behaviour::PassForEachPmc), crashes),
        "make these counters a pass of the list");
  }

  // rocprofv3.py: get_args. Other values are converted first, and so are not compared here.
  void check_shared_settings(const Job& command, const Job& job) {
    for (const char* key : {"output_directory", "output_file", "extra_counters",
                            "kernel_include_regex", "kernel_exclude_regex"}) {
      const Setting* option = find_setting(command, key);
      const Setting* listed = find_setting(job, key);
      if (option == nullptr || listed == nullptr || !option->text || !listed->text ||
          option->text == listed->text) {
        continue;
      }
      add(diagnostics_, Rule::InvalidJob, option->span,
          fmt::format("a job of the list sets {} to another value: {}", quote(key), crashes),
          "set it in only one of the two places");
    }
  }

  const CounterList& list_;
  const Release& release_;
  Diagnostics& diagnostics_;
  std::vector<JobConflict> conflicts_;
};

}  // namespace

void check_launch(const CounterList& list, const Release& release, Diagnostics& diagnostics) {
  LaunchCheck check(list, release, diagnostics);
  if (list.input->kind == InputKind::Text) return;
  if (list.input->kind != InputKind::Script) return check.check_list_file();
  // A loop or a function comes to one command many times.
  std::set<std::uint32_t> faulty;
  for (const Job& command : list.jobs) {
    if (command.is_own_run || faulty.count(command.head.begin) > 0) continue;
    const std::size_t before = diagnostics.size();
    check.check_command(command);
    if (diagnostics.size() > before) faulty.insert(command.head.begin);
  }
}

}  // namespace countercheck
