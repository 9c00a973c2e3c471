#include <fmt/core.h>

#include <memory>

#include "commands.hpp"
#include "report/json.hpp"
#include "report/passes.hpp"
#include "support/files.hpp"
#include "terminal.hpp"

namespace countercheck::cli {

namespace {

struct PlanOptions {
  std::vector<std::string> names;
  std::string list;
  std::string output_file;
  SettingsOptions settings;
  OutputOptions output;
};

int run_plan(const PlanOptions& options) {
  const Settings settings = settings_of(options.settings);
  CounterRequest request{options.names, std::nullopt};
  if (!options.list.empty()) request.list = read_argument(options.list);
  const PlanOutcome outcome =
      plan_list(requested_list(std::move(request), *settings.target), settings);
  const auto& plan = outcome.plan;
  if (plan && !options.output_file.empty()) {
    write_file(options.output_file, write_plan(plan->jobs, options.output_file));
  }
  if (options.output.format == Format::Json) {
    print(render_json(outcome));
  } else {
    print_findings(outcome.report, options.output);
    const char* cause = has_errors(outcome.report) ? "errors" : "findings";
    print(plan ? render_plan(*plan, outcome.report)
               : fmt::format("no plan, because of the {} above\n", cause));
  }
  return plan ? exit_status(outcome.report, options.output) : input_has_errors;
}

}  // namespace

Action declare_plan(Flags& flags) {
  const auto options = std::make_shared<PlanOptions>();
  flags.arguments("NAME", options->names, "Counters, or patterns with * and ?");
  flags.text("-i,--input", options->list, "LIST", "Take the counters from a list");
  flags.text("-o,--output", options->output_file, "FILE",
             "Write a list for rocprofv3 -i: .json, .yaml or .txt");
  declare_strict(flags, options->output);
  declare_settings(flags, options->settings);
  declare_output(flags, options->output);
  return [options] { return run_plan(*options); };
}

}  // namespace countercheck::cli
