#include "collect/plan_output.hpp"

#include "base/format.hpp"
#include "base/text_table.hpp"
#include "explore/explain_output.hpp"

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

}  // namespace countercheck
