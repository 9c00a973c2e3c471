#include <fmt/core.h>

#include "commands.hpp"
#include "driver/check.hpp"
#include "environment.hpp"
#include "output.hpp"
#include "planning.hpp"
#include "report/explanation.hpp"
#include "report/json.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace countercheck::cli {
namespace {

constexpr std::size_t names_width = 70;

void add_rows(std::vector<std::vector<std::string>>& rows, const std::string& label,
              const Pass& pass) {
  rows.push_back({label, describe(pass.slots), ""});
  for (const std::string& name : pass.counters) {
    if (!rows.back().back().empty() && rows.back().back().size() + name.size() > names_width)
      rows.push_back({"", "", ""});
    rows.back().back() += printable(name) + " ";
  }
}

void write_pass(JsonWriter& json, const Pass& pass) {
  write_slots(json.key("counters").texts(pass.counters).key("slots"), pass.slots);
}

void write_passes(JsonWriter& json, const Plan& plan) {
  json.key("passes").begin_array();
  for (const PlannedJob& job : plan.jobs) {
    Pass all;
    for (const Pass& group : job.groups)
      all.counters.insert(all.counters.end(), group.counters.begin(), group.counters.end());
    write_pass(json.begin_object(), job.groups.size() == 1 ? job.groups.front() : all);
    if (job.multiplexed) {
      json.key("groups").begin_array();
      for (const Pass& group : job.groups) {
        write_pass(json.begin_object(), group);
        json.end();
      }
      json.end();
    }
    json.end();
  }
  json.end()
      .key("lower_bound")
      .integer(plan.lower_bound)
      .key("minimal")
      .boolean(plan.lower_bound == plan.jobs.size());
}

}  // namespace

CounterList requested_list(const Options& options, const std::vector<std::string>& names,
                           const Target& target) {
  if (options.input.empty() && names.empty())
    throw Error("name the counters, or give a list with -i");
  if (!options.input.empty() && !names.empty())
    throw Error("name the counters or give -i, but not both");
  if (options.input.empty()) return list_of_names(expand_patterns(names, target));
  const bool piped = options.input == "-";
  std::string name = piped ? "<stdin>" : options.input;
  std::string text = piped ? read_stream(stdin, "standard input") : read_file(name);
  return read_counter_list(read_input({std::move(name), std::move(text), !piped}, Role::List),
                           target.release);
}

std::string render_plan(const Plan& plan, const Report& report) {
  std::vector<std::vector<std::string>> rows{{"PASS", "SLOTS", "COUNTERS"}};
  for (std::size_t i = 0; i < plan.jobs.size(); ++i) {
    const PlannedJob& job = plan.jobs[i];
    if (job.groups.empty())
      rows.push_back({std::to_string(i + 1), "none", "(kept for its other keys)"});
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
                     truncated(join(report.architectures)), report.table_text);
}

int run_plan(const Options& options) {
  const Settings settings = settings_of(options);
  Report report = start_report(*settings.target);
  const auto plan =
      plan_list(requested_list(options, options.arguments, *settings.target), settings, report);
  if (plan && !options.output.empty())
    write_file(options.output, write_plan(plan->jobs, options.output));
  if (options.format == "json") {
    JsonWriter json = begin_json(report);
    if (plan) write_passes(json, *plan);
    print(json.end().take());
  } else {
    print_findings(report, options);
    print(plan ? render_plan(*plan, report) : "no plan, because of the errors above\n");
  }
  return exit_status(report, options);
}

}  // namespace countercheck::cli
