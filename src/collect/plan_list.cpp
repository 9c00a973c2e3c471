#include "collect/plan_list.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/json.hpp"
#include "check/definition_files.hpp"
#include "check/merge.hpp"
#include "check/rules/definitions.hpp"
#include "collect/needed_definitions.hpp"
#include "jobs/list_files.hpp"

namespace countercheck {

namespace {

NeededCounters needed_by(const CounterList& list, const Targets& targets) {
  std::map<const Document*, std::vector<std::string_view>> by_definitions;
  for (const Job& job : list.jobs) {
    for (const Group& group : job.groups) {
      for (const Request& request : group.requests) {
        for (const RequestedName& name : request.names) {
          by_definitions[job.definitions.get()].push_back(name.counter);
        }
      }
    }
  }
  require_architecture(*targets.front());
  NeededCounters needed{targets.front()->architectures};
  for (const auto& [definitions, names] : by_definitions) {
    // One name may have another formula in each job, and on each architecture.
    for (ArchitectureContext& context : contexts_for(targets, definitions)) {
      NeededCounters own;
      for (const auto name : names) {
        if (const Symbol* symbol = context.scope.resolve_for_metric(name)) add_needed(own, *symbol);
      }
      needed.counters.merge(own.counters);
      needed.wants_every_error |= own.wants_every_error;
    }
  }
  return needed;
}

// A helper is a counter, so the traps of the profiler hold for it.
void report_faulty_helpers(const Plan& plan, const Targets& targets, Diagnostics& errors) {
  if (!plan.helper_definitions) return;
  const Targets with_all = with_extras(targets, plan.definitions);
  const auto judge = [&](const Target& target) {
    return check_definitions(*plan.helper_definitions, FileRole::Extra, target, Purpose::Run)
        .findings;
  };
  for (const Diagnostic& fault : merge(judge_on_each(with_all, judge), {with_all})) {
    const auto is_it = [&](const Helper& helper) { return helper.counter.name == fault.counter; };
    const auto helper = std::find_if(plan.helpers.begin(), plan.helpers.end(), is_it);
    if (fault.severity != Severity::Error || helper == plan.helpers.end()) continue;
    Diagnostic& reason = add_blocking_error(
        errors, Rule::NotComputable, helper->span,
        fmt::format("{} cannot be collected: its part {} needs each instance, and only "
                    "the profiler sees those",
                    quote(helper->metric), quote(helper->counter.helper_formula)),
        "write that part as the profiler needs it");
    reason.counter = helper->metric;
    reason.notes = {fault.message, fault.help};
  }
}

// These are left only where their findings are ignored, or are no errors.
Diagnostics blocking_errors_of(const Plan& plan, const Targets& targets, const Log& log) {
  Diagnostics errors;
  report_faulty_helpers(plan, targets, errors);
  for (const Omission& omission : plan.omissions) {
    if (omission.reason.empty() && !plan.jobs.empty()) {
      log(LogLevel::Warn, quote(omission.name) + " does not exist, and is left out of the plan");
      continue;
    }
    add_blocking_error(errors, Rule::NotComputable, omission.span,
                       fmt::format("{} cannot be collected: {}", quote(omission.name),
                                   omission.reason.empty() ? "it does not exist" : omission.reason),
                       omission.help)
        .counter = omission.name;
  }
  return errors;
}

}  // namespace

CounterList requested_list(CounterRequest request, const Targets& targets) {
  if (!request.list && request.names.empty()) {
    throw Error("name the counters, or give a list with -i");
  }
  if (request.list && !request.names.empty()) {
    throw Error("name the counters or give -i, but not both");
  }
  if (!request.list) return list_of_names(expand_patterns(request.names, targets));
  return read_counter_list(read_input(std::move(*request.list), Role::List));
}

PlanOutcome plan_list(const CounterList& list, Settings settings) {
  if (settings.purpose != Purpose::Run) settings.purpose = Purpose::Plan;
  const Targets targets = all_targets(settings);
  PlanOutcome outcome;
  Report& report = outcome.report;
  NeededCounters needed = needed_by(list, targets);
  Judgement use = judge_list(list, settings);
  add_targets_of(report, use);
  report.files.push_back(finish(facts_of(list), {std::move(use)}));
  for (const DocumentPtr& document : job_definitions(list)) {
    if (place_among_extras(*settings.target, *document)) continue;
    FileReport file = finish(facts_of_supporting(document),
                             {judge_definitions(document, FileRole::Extra, settings)}, &needed);
    if (!file.diagnostics.empty()) report.files.push_back(std::move(file));
  }
  check_extras(report, settings, &needed);
  check_environment(report, settings);
  if (has_errors(report)) return outcome;

  Plan plan = plan_jobs(list, targets);
  if (plan.jobs.empty() && plan.omissions.empty()) throw Error("there is no counter to plan");
  FileReport errors = finish_report(
      {report.files.front().source, blocking_errors_of(plan, targets, settings.log)}, settings);
  if (!errors.diagnostics.empty()) report.files.push_back(std::move(errors));
  if (!has_errors(report) && !plan.jobs.empty()) outcome.plan = std::move(plan);
  return outcome;
}

PlanFiles files_of_plan(const Plan& plan, const Targets& targets, const std::string& path) {
  std::vector<PlannedJob> jobs = plan.jobs;
  PlanFiles files;
  if (plan.helper_definitions) {
    files.definitions_path =
        path.substr(0, path.size() - file_extension(path).size()) + ".counters.yaml";

    constexpr std::string_view mark = "# Written by 'countercheck plan', which replaces it.\n";
    if (is_regular_file(files.definitions_path) &&
        !starts_with(read_file(files.definitions_path), mark)) {
      throw Error(
          fmt::format("the plan's own definitions would replace {}, which no plan wrote: give the "
                      "list another name",
                      quote(files.definitions_path)));
    }
    files.definitions = std::string(mark) + needed_definitions(jobs, plan, targets);
    files.list_names_definitions = !ends_with(path, ".txt");
    for (PlannedJob& job : jobs) {
      if (files.list_names_definitions) {
        job.options["extra_counters"] = json_line(absolute_path(files.definitions_path));
      }
    }
  }
  files.list = write_plan(jobs, path);
  return files;
}

}  // namespace countercheck
