#include "collect/plan_list.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/json.hpp"
#include "check/rules/definitions.hpp"
#include "collect/needed_definitions.hpp"
#include "project/check.hpp"

namespace countercheck {

namespace {

Demand demand_of(const CounterList& list, const Target& target) {
  const std::string architecture = only_architecture(target);
  Demand demand{{architecture}};
  std::map<const Document*, ArchitectureContext> contexts;
  // By the jobs' own definitions, which may give one name different formulas.
  std::map<const Document*, Demand> demands;
  for (const Job& job : list.jobs) {
    const Document* own = job.definitions.get();
    Scope& scope = contexts.try_emplace(own, target, architecture, own).first->second.scope;

    for (const Group& group : job.groups) {
      for (const Request& request : group.requests) {
        for (const RequestedName& name : request.names) {
          if (const Symbol* symbol = scope.resolve_for_metric(name.counter)) {
            add_to_demand(demands[own], *symbol);
          }
        }
      }
    }
  }
  for (auto& [document, part] : demands) {
    demand.counters.merge(part.counters);
    demand.wants_every_error |= part.wants_every_error;
  }
  return demand;
}

// A helper is a counter, so the traps of the profiler hold for it.
void refuse_faulty_helpers(const Plan& plan, Target target, Diagnostics& refusals) {
  if (!plan.helper_definitions) return;
  target.extras = plan.definitions;
  target.extras.erase(
      std::remove(target.extras.begin(), target.extras.end(), plan.helper_definitions),
      target.extras.end());
  for (const Diagnostic& fault :
       check_definitions(*plan.helper_definitions, target, Purpose::Run).diagnostics) {
    const auto is_it = [&](const Helper& helper) { return helper.counter.name == fault.counter; };
    const auto helper = std::find_if(plan.helpers.begin(), plan.helpers.end(), is_it);
    if (fault.severity != Severity::Error || helper == plan.helpers.end()) continue;
    Diagnostic& refusal =
        add_refusal(refusals, Rule::NotComputable, helper->span,
                    fmt::format("{} cannot be collected: its part {} needs each instance, and only "
                                "the profiler sees those",
                                quote(helper->metric), quote(helper->counter.helper_formula)),
                    "write that part as the profiler needs it");
    refusal.counter = helper->metric;
    refusal.notes = {fault.message, fault.help};
  }
}

// These are left only where their findings are ignored, or are no errors.
Diagnostics refusals_for(const Plan& plan, const Target& target, const Log& log) {
  Diagnostics refusals;
  refuse_faulty_helpers(plan, target, refusals);
  for (const Omission& omission : plan.omissions) {
    if (omission.reason.empty() && !plan.jobs.empty()) {
      log(LogLevel::Warn, quote(omission.name) + " does not exist, and is left out of the plan");
      continue;
    }
    add_refusal(refusals, Rule::NotComputable, omission.span,
                fmt::format("{} cannot be collected: {}", quote(omission.name),
                            omission.reason.empty() ? "it does not exist" : omission.reason),
                "leave it out")
        .counter = omission.name;
  }
  return refusals;
}

}  // namespace

CounterList requested_list(CounterRequest request, const Target& target) {
  if (!request.list && request.names.empty()) {
    throw Error("name the counters, or give a list with -i");
  }
  if (request.list && !request.names.empty()) {
    throw Error("name the counters or give -i, but not both");
  }
  if (!request.list) return list_of_names(expand_patterns(request.names, target));
  return read_counter_list(read_input(std::move(*request.list), Role::List));
}

PlanOutcome plan_list(const CounterList& list, Settings settings) {
  if (settings.purpose != Purpose::Run) settings.purpose = Purpose::Plan;
  const Target& target = *settings.target;
  PlanOutcome outcome{start_report(target), std::nullopt};
  Report& report = outcome.report;
  Demand demand = demand_of(list, target);
  const Checked checked = check_parsed(list, settings, &demand);
  add_to_report(report, checked);
  add_uses_of_files(report, checked.job_files);
  check_extras(report, settings, &demand);
  check_environment(report, settings);
  if (has_errors(report)) return outcome;

  Plan plan = plan_jobs(list, target);
  if (plan.jobs.empty() && plan.omissions.empty()) throw Error("there is no counter to plan");
  FileReport refusals =
      finish({{checked.file.source, refusals_for(plan, target, settings.log)}}, settings);
  if (!refusals.diagnostics.empty()) report.files.push_back(std::move(refusals));
  if (!has_errors(report) && !plan.jobs.empty()) outcome.plan = std::move(plan);
  return outcome;
}

PlanFiles files_of_plan(const Plan& plan, const Target& target, const std::string& path) {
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
    files.definitions = std::string(mark) + needed_definitions(jobs, plan, target);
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
