#include <algorithm>
#include <memory>

#include "commands.hpp"
#include "progress.hpp"
#include "report/json.hpp"
#include "report/result_tables.hpp"
#include "support/error.hpp"
#include "support/log.hpp"
#include "terminal.hpp"

namespace countercheck::cli {

namespace {

struct EvalOptions {
  std::vector<std::string> paths;
  std::vector<std::string> counters;
  std::vector<std::string> formulas;
  std::string kernel;
  std::string run;
  std::string values_file;
  SettingsOptions settings;
  OutputOptions output;
};

int run_on_values(const std::string& formula, const EvalOptions& options) {
  const Format format = options.output.format;
  if (format != Format::Text && format != Format::Json) {
    throw Error("with --values, the format is text or json");
  }
  const Settings settings = settings_of(options.settings);
  const ValuesOutcome outcome =
      evaluate_on_values(formula, read_values_file(read_argument(options.values_file)), settings);
  if (format == Format::Json) {
    print(render_json(outcome));
  } else {
    print_findings_apart(outcome.report, options.output);
    if (outcome.result) print(render_text(*outcome.result));
  }
  return exit_status(outcome.report, options.output);
}

int run_on_results(const std::vector<ColumnRequest>& requests, const EvalOptions& options) {
  if (options.paths.empty()) {
    throw Error("name the profiler's results: files, or its output folder");
  }
  const Settings settings = settings_of(options.settings);
  ProgressLine line;
  const Progress progress = [&line](const std::string& path, std::size_t rows) {
    line.show(path, rows);
  };
  const ResultsOutcome outcome =
      evaluate_results({options.paths, options.run, options.kernel, requests, progress}, settings);
  const Format format = options.output.format;
  if (format == Format::Json) {
    write_rows_as_json(outcome, print_piece);
    return exit_status(outcome.report, options.output);
  }
  print_findings_apart(outcome.report, options.output);
  const Columns& columns = outcome.columns;
  const bool has_values =
      std::any_of(columns.begin(), columns.end(), [](const auto& own) { return !own.empty(); });
  if (format == Format::Trace && !columns.empty()) {
    write_trace(outcome.results, columns, settings.log, print_piece);
  }
  if (format == Format::Csv && has_values) write_csv(outcome.results, columns, print_piece);
  if (format == Format::Text) write_summary(outcome.results, columns, print_piece);
  if (!has_values && format != Format::Trace && requests.empty() && !has_errors(outcome.report)) {
    settings.log(LogLevel::Warn,
                 "these results give no derived counter; --counter NAME shows a recorded one, or "
                 "says what is missing");
  }
  return exit_status(outcome.report, options.output);
}

int run_eval(const EvalOptions& options) {
  const std::vector<ColumnRequest> columns = column_requests(options.counters, options.formulas);
  if (options.values_file.empty()) return run_on_results(columns, options);
  if (columns.size() != 1 || !options.paths.empty()) {
    throw Error("--values goes with one --expression or --counter, and with no results");
  }
  return run_on_values(columns.front().formula, options);
}

}  // namespace

Action declare_eval(Flags& flags) {
  const auto options = std::make_shared<EvalOptions>();
  flags.arguments("RESULTS", options->paths,
                  "rocprofv3's CSV files or databases, or its output folder");
  flags.repeatable("--counter", options->counters, "NAME",
                   "A counter, a metric, or a set such as @memory");
  flags.repeatable("--expression", options->formulas, "FORMULA",
                   "A formula to compute, or NAME=FORMULA");
  flags.text("--kernel", options->kernel, "REGEX", "Only the kernels that match");
  flags.text("--run", options->run, "TEXT", "In a folder, only the files with this in their path");
  flags.text("--values", options->values_file, "FILE", "Values of your own, in JSON");
  flags.excludes("--values", {"--kernel"});
  declare_strict(flags, options->output);
  declare_settings(flags, options->settings);
  declare_output(flags, options->output, {Format::Text, Format::Csv, Format::Json, Format::Trace});
  return [options] { return run_eval(*options); };
}

}  // namespace countercheck::cli
