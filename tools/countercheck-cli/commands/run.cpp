#include "driver/run.hpp"

#include <fmt/core.h>

#include <memory>

#include "commands.hpp"
#include "environment.hpp"
#include "planning/ranks.hpp"
#include "process.hpp"
#include "report/passes.hpp"
#include "support/error.hpp"
#include "support/log.hpp"
#include "terminal.hpp"

namespace countercheck::cli {

namespace {

struct RunOptions {
  std::vector<std::string> names;
  std::string list;
  LaunchOptions launch;
  bool dry_run = false;
  std::vector<std::string> application;
  SettingsOptions settings;
  OutputOptions output;
};

std::string require_profiler(const RunOptions& options) {
  std::string program = find_profiler(search_paths());
  if (!program.empty()) return program;
  if (options.dry_run) return "rocprofv3";
  throw Error("there is no rocprofv3 on PATH, in ROCM_PATH or in /opt/rocm");
}

// Returns the wait status. The files are gone by then, as this process may be about to end by a
// signal.
int start(const Launch& launch, const RunOptions& options, bool reports, const Log& log) {
  std::vector<std::string> command{require_profiler(options)};
  PrivateFolder folder;
  if (!launch.definitions.empty()) {
    command.insert(command.end(), {"-E", folder.add("counters.yaml", launch.definitions)});
  }
  command.insert(command.end(), {"-i", folder.add("jobs.json", launch.jobs)});
  command.insert(command.end(), launch.arguments.begin(), launch.arguments.end());
  command.emplace_back("--");
  command.insert(command.end(), options.application.begin(), options.application.end());
  if (!options.dry_run) {
    log(LogLevel::Info, "starting " + shell_line(command));
    return run_process(command);
  }
  if (reports) {
    folder.keep();
    print(shell_line(command) + "\n");
  }
  return 0;
}

int check_and_run(const RunOptions& options, const LaunchOptions& launch,
                  const Preferences& preferences) {
  if (options.application.empty()) throw Error("name the application after '--'");
  const bool reports = launch.rank.value_or(0) == 0;
  CounterRequest request{options.names, std::nullopt};
  if (!options.list.empty()) request.list = read_argument(options.list);
  const PreparedRun run = prepare_run(std::move(request), launch, preferences);
  const auto& [report, plan] = run.planned;
  if (reports) print_findings_apart(report, options.output);
  if (!plan || fails(report, options.output.strict)) {
    if (reports) print_remark("nothing was started");
    return input_has_errors;
  }
  if (reports) print(render_plan(*plan, report), stderr);
  const int status = start(make_launch(*plan, run.list, *run.settings.target, launch), options,
                           reports, preferences.log);
  if (reports && status == 0 && !options.dry_run) {
    print_remark(fmt::format("{}for a table of the results:\n  {}",
                             launch.pass.empty() ? "" : "after the last pass, ",
                             shell_line(eval_command(run, launch, preferences))));
  }
  return exit_like_child(status);
}

int run_run(const RunOptions& options) {
  LaunchOptions launch = options.launch;
  launch.rank = parallel_rank(environment);
  Preferences preferences = preferences_of(options.settings);
  if (launch.rank.value_or(0) == 0) return check_and_run(options, launch, preferences);
  // The other ranks would only repeat what rank 0 says, but their node may lack what it has.
  require_profiler(options);
  preferences.log.threshold = LogLevel::Off;
  try {
    return check_and_run(options, launch, preferences);
  } catch (const Error&) {
    if (!options.settings.log_level.empty()) {
      throw;  // To see a fault of one node, ask for a log level.
    }
    return cannot_work;
  }
}

}  // namespace

Action declare_run(Flags& flags) {
  const auto options = std::make_shared<RunOptions>();
  LaunchOptions& launch = options->launch;
  flags.several("--pmc", options->names, "NAME", "Counters, or patterns with * and ?");
  flags.text("-i,--input", options->list, "LIST", "Take the counters from a list");
  flags.text("-d,--output-directory", launch.output_folder, "FOLDER", "Where the results go");
  flags.text("-o,--output-file", launch.output_name, "NAME", "What their names start with");
  flags.text("--pass", launch.pass, "N", "Run only this pass of the plan");
  flags.flag("--dry-run", options->dry_run, "Print the command, and keep its files");
  flags.flag("--strict", options->output.strict, "Start nothing on warnings either");
  declare_settings(flags, options->settings);
  declare_colour(flags, options->output);
  flags.pass_on(launch.profiler_options, options->application,
                "Other options go to rocprofv3. The application follows '--'.");
  return [options] { return run_run(*options); };
}

}  // namespace countercheck::cli
