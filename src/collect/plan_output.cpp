#include "collect/plan_output.hpp"

#include "base/format.hpp"
#include "base/text_table.hpp"
#include "check/output/json_parts.hpp"

namespace countercheck {

namespace {

constexpr std::size_t names_width = 70;

void add_rows(TableRows& rows, const std::string& label, const Pass& pass) {
  rows.push_back({label, describe(pass.slots), ""});
  for (const std::string& name : pass.counters) {
    if (!rows.back().back().empty() && rows.back().back().size() + name.size() > names_width) {
      rows.push_back({"", "", ""});
    }
    rows.back().back() += printable(name) + " ";
  }
}

Json pass_as_json(const Pass& pass) {
  return {{"counters", pass.counters}, {"slots", slots_as_json(pass.slots)}};
}

Json job_as_json(const PlannedJob& job) {
  Pass all;
  for (const Pass& group : job.groups) {
    all.counters.insert(all.counters.end(), group.counters.begin(), group.counters.end());
  }
  Json json = pass_as_json(job.groups.size() == 1 ? job.groups.front() : all);
  if (job.multiplexed) json["groups"] = array_of(job.groups, pass_as_json);
  return json;
}

}  // namespace

std::string render_plan(const Plan& plan, const Report& report) {
  TableRows rows{{"PASS", "SLOTS", "COUNTERS"}};
  for (std::size_t i = 0; i < plan.jobs.size(); ++i) {
    const PlannedJob& job = plan.jobs[i];
    if (job.groups.empty()) {
      rows.push_back({std::to_string(i + 1), "none", "(kept for its other keys)"});
    }
    for (std::size_t k = 0; k < job.groups.size(); ++k) {
      add_rows(rows,
               job.multiplexed ? fmt::format("{}, group {}", i + 1, k + 1) : std::to_string(i + 1),
               job.groups[k]);
    }
  }
  return fmt::format("{}\n{}, {} ({}; {})\n", aligned(rows), pluralize(plan.jobs.size(), "pass"),
                     plan.lower_bound == plan.jobs.size()
                         ? "proven minimal"
                         : fmt::format("and no plan has fewer than {}", plan.lower_bound),
                     truncated(join(report.architectures)), describe_tables(report));
}

std::string render_json(const PlanOutcome& outcome) {
  Json json = report_as_json(outcome.report);
  if (const auto& plan = outcome.plan) {
    json["passes"] = array_of(plan->jobs, job_as_json);
    json["lower_bound"] = plan->lower_bound;
    json["minimal"] = plan->lower_bound == plan->jobs.size();
  }
  return json_document(json);
}

}  // namespace countercheck
