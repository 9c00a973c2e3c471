#include "driver/plan.hpp"

#include <fmt/core.h>

#include <map>

#include "driver/check.hpp"
#include "support/error.hpp"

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
          if (const Symbol* symbol = scope.resolve(name.counter)) {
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

// These are left only where their findings are ignored, or are no errors.
Diagnostics refusals_for(const Plan& plan, const Log& log) {
  Diagnostics refusals;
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
  add_job_files(report, checked.job_files);
  check_extras(report, settings, &demand);
  check_environment(report, settings);
  if (has_errors(report)) return outcome;

  Plan plan = plan_jobs(list, target);
  if (plan.jobs.empty() && plan.omissions.empty()) throw Error("there is no counter to plan");
  FileReport refusals = finish({{checked.file.source, refusals_for(plan, settings.log)}}, settings);
  if (!refusals.diagnostics.empty()) report.files.push_back(std::move(refusals));
  if (!has_errors(report) && !plan.jobs.empty()) outcome.plan = std::move(plan);
  return outcome;
}

}  // namespace countercheck
