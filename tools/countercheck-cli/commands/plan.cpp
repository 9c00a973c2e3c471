#include <memory>

#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "collect/plan_output.hpp"
#include "commands.hpp"
#include "project/fix/writing.hpp"
#include "terminal.hpp"

namespace countercheck::cli {

namespace {

struct PlanOptions {
  std::vector<std::string> names;
  std::string list;
  std::string output_file;
  bool count = false;
  SettingsOptions settings;
  OutputOptions output;
};

void store(const PlanFiles& files, const std::string& path,
           const std::vector<std::string>& inputs) {
  require_writable(path, inputs);
  if (!files.definitions.empty()) {
    write_file(files.definitions_path, files.definitions, {inputs});
    const std::string name = printable(files.definitions_path);
    print_remark(files.list_names_definitions
                     ? "the list names " + name +
                           ", which defines all that it needs: give rocprofv3 no -E"
                     : "give rocprofv3 -E " + name + " too, and no other definitions");
  }
  write_file(path, files.list);
}

int run_plan(const PlanOptions& options) {
  const Settings settings =
      settings_for_command(preferences_of(options.settings), TargetCount::Every);
  CounterRequest request{options.names, std::nullopt};
  if (!options.list.empty()) request.list = read_argument(options.list);
  const PlanOutcome outcome =
      plan_list(requested_list(std::move(request), all_targets(settings)), settings);
  const auto& plan = outcome.plan;
  if (plan && !options.output_file.empty()) {
    std::vector<std::string> inputs = with_files_of(settings, {options.list});
    for (const DocumentPtr& document : plan->definitions) inputs.push_back(document->source.name);
    store(files_of_plan(*plan, all_targets(settings), options.output_file), options.output_file,
          inputs);
  }
  if (options.count) {
    print_findings_apart(outcome.report, options.output);
    if (plan) print(fmt::format("{}\n", plan->jobs.size()));
  } else if (options.output.format == Format::Json) {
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
  flags.arguments("NAME", options->names,
                  "Counters, patterns with * and ?, metrics, or sets such as @memory");
  flags.text("-i,--input", options->list, "LIST", "Take the counters from a list");
  flags.text("-o,--output", options->output_file, "FILE",
             "Write a list for rocprofv3 -i: .json, .yaml or .txt");
  declare_strict(flags, options->output);
  declare_settings(flags, options->settings);
  declare_output(flags, options->output);
  flags.flag("--count", options->count, "Print only the number of passes");
  flags.excludes("--count", {"--format"});
  return [options] { return run_plan(*options); };
}

}  // namespace countercheck::cli
