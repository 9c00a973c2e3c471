#include "collect/run.hpp"

#include <chrono>
#include <filesystem>
#include <memory>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/log.hpp"
#include "collect/plan_output.hpp"
#include "collect/ranks.hpp"
#include "commands.hpp"
#include "environment.hpp"
#include "process.hpp"
#include "project/fix/writing.hpp"
#include "terminal.hpp"

namespace countercheck::cli {

namespace {

struct RunOptions {
  std::vector<std::string> names;
  std::string list;
  LaunchOptions launch;
  bool dry_run = false;
  SettingsOptions settings;
  OutputOptions output;
};

std::string require_profiler(const RunOptions& options) {
  std::string program = find_profiler(search_paths());
  if (!program.empty()) return program;
  if (options.dry_run) return "rocprofv3";
  throw Error("there is no rocprofv3 on PATH, in ROCM_PATH or in /opt/rocm");
}

std::vector<std::string> command_for(const Launch& launch, const RunOptions& options,
                                     PrivateFolder& folder) {
  std::vector<std::string> command{require_profiler(options)};
  if (!launch.definitions.empty()) {
    command.insert(command.end(), {"-E", folder.add(fmt::format("counters_{}.yaml", launch.pass),
                                                    launch.definitions)});
  }
  if (!launch.jobs.empty()) {
    command.insert(command.end(),
                   {"-i", folder.add(fmt::format("job_{}.json", launch.pass), launch.jobs)});
  }
  command.insert(command.end(), launch.arguments.begin(), launch.arguments.end());
  command.emplace_back("--");
  command.insert(command.end(), options.launch.application.begin(),
                 options.launch.application.end());
  return command;
}

void show_commands(const std::vector<Launch>& launches, const RunOptions& options) {
  PrivateFolder folder;
  for (const Launch& launch : launches) {
    if (!launch.definitions.empty() || !launch.jobs.empty()) folder.keep();
    print(shell_line(command_for(launch, options, folder)) + "\n");
  }
}

void write_record(const RecordToWrite& record) {
  const std::string folder = parent_folder(record.path);
  std::error_code failure;
  std::filesystem::create_directories(folder, failure);
  if (!is_folder(folder)) fail_on_file("make the folder", folder, failure.value());
  write_file(record.path, record.text);
}

// Returns the wait status of the last pass that ran. The files are gone by then, as this process
// may be about to end by a signal.
int start(const std::vector<Launch>& launches, const PreparedRun& run, const RunOptions& options) {
  ProcessRunner runner;
  PrivateFolder folder;
  for (const Launch& launch : launches) {
    const std::vector<std::string> command = command_for(launch, options, folder);
    write_record(record_for(run, launch.pass, options.launch));
    run.preferences.log(LogLevel::Info, "starting " + shell_line(command));
    const int status = runner.run(command);
    if (status == 0) continue;
    if (launches.size() > 1) {
      print_remark(fmt::format("pass {} of {} did not finish; the results so far are kept",
                               launch.pass, launches.size()));
    }
    return status;
  }
  return 0;
}

int check_and_run(const RunOptions& options, const Preferences& preferences) {
  const LaunchOptions& launch = options.launch;
  if (launch.application.empty()) throw Error("name the application after '--'");
  const bool reports = !launch.rank || launch.rank->number == 0;
  CounterRequest request{options.names, std::nullopt};
  if (!options.list.empty()) request.list = read_argument(options.list);
  const PreparedRun run =
      prepare_run(std::move(request), launch, find_profiler(search_paths()), preferences);
  const auto& [report, plan] = run.planned;
  const bool is_stopped = !plan || fails(report, options.output.strict);
  if (reports || is_stopped) print_findings_apart(report, options.output);
  if (is_stopped) {
    print_remark(launch.rank ? fmt::format("rank {}: nothing was started", launch.rank->number)
                             : "nothing was started");
    return input_has_errors;
  }
  if (reports) print(render_plan(*plan, report), stderr);
  const std::vector<Launch> launches = make_launches(*plan, all_targets(run.settings), launch);
  if (options.dry_run) {
    show_commands(launches, options);
    return success;
  }
  const int status = start(launches, run, options);
  if (reports && status == 0) {
    for (const auto& command : eval_commands(run, launch)) {
      print_remark(fmt::format("{}for each kernel's verdict and counters:\n  {}",
                               launch.pass.empty() ? "" : "after the last pass, ",
                               shell_line(command)));
    }
  }
  return exit_like_child(status);
}

int run_run(RunOptions options) {
  LaunchOptions& launch = options.launch;
  launch.rank = parallel_rank(environment);
  launch.default_folder = environment("ROCPROF_OUTPUT_PATH");
  launch.default_name = environment("ROCPROF_OUTPUT_FILE_NAME");
  for (const char* name : {"ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES"}) {
    launch.visible_devices.emplace_back(environment(name));
  }
  launch.started = static_cast<std::uint64_t>(std::chrono::system_clock::now().time_since_epoch() /
                                              std::chrono::milliseconds(1));
  Preferences preferences = preferences_of(options.settings);
  if (!launch.rank || launch.rank->number == 0) return check_and_run(options, preferences);
  // The other ranks would only repeat what rank 0 says. But their node may lack what its node has.
  if (options.settings.log_level.empty()) preferences.log.threshold = LogLevel::Off;
  try {
    return check_and_run(options, preferences);
  } catch (const Error& error) {
    throw Error(fmt::format("rank {}: {}", launch.rank->number, error.what()));
  }
}

}  // namespace

Action declare_run(Flags& flags) {
  const auto options = std::make_shared<RunOptions>();
  LaunchOptions& launch = options->launch;
  flags.several(
      "--pmc", options->names, "NAME",
      "Counters, patterns with * and ?, metrics, or sets such as @memory; by default @overview");
  flags.text("-i,--input", options->list, "LIST", "Take the counters from a list");
  flags.text("-d,--output-directory", launch.output_folder, "FOLDER", "Where the results go");
  flags.text("-o,--output-file", launch.output_name, "NAME", "What their names start with");
  flags.text("--pass", launch.pass, "N", "Run only this pass of the plan");
  flags.flag("--dry-run", options->dry_run, "Print each pass's command, and keep its files");
  flags.flag("--strict", options->output.strict, "Start nothing on warnings either");
  declare_settings(flags, options->settings);
  declare_colour(flags, options->output);
  flags.pass_on(launch.profiler_options, launch.application,
                "Other options go to rocprofv3. The application follows '--'.");
  return [options] { return run_run(*options); };
}

}  // namespace countercheck::cli
