#include <algorithm>
#include <memory>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "commands.hpp"
#include "progress.hpp"
#include "project/fix/writing.hpp"
#include "results/page/page.hpp"
#include "results/read/csv_cells.hpp"
#include "results/show/kernel_tables.hpp"
#include "results/show/result_tables.hpp"
#include "results/show/values_output.hpp"
#include "terminal.hpp"

namespace countercheck::cli {

namespace {

struct EvalOptions {
  std::vector<std::string> paths;
  std::vector<std::string> counters;
  std::vector<std::string> formulas;
  std::string kernel;
  std::string run;
  std::vector<std::string> baseline;
  std::vector<std::string> renames;
  std::string skip;
  std::string allowed_slowdown;
  bool has_no_rows = false;
  std::string top;
  std::string sort_key;
  bool all = false;
  bool is_one_run = false;
  std::string output_file;
  std::string values_file;
  SettingsOptions settings;
  OutputOptions output;
};

// To standard output, or to the file of -o.
void deliver(const std::function<void(const Sink&)>& write, const std::vector<std::string>& inputs,
             const EvalOptions& options) {
  if (options.output_file.empty()) return write(print_piece);
  write_file(options.output_file, write, {inputs});
}

int run_on_values(const std::string& formula, const EvalOptions& options) {
  const Format format = options.output.format;
  if (format != Format::Text && format != Format::Json) {
    throw Error("with --values, the format is text or json");
  }
  const Settings settings = settings_of(options.settings);
  const ValuesOutcome outcome =
      evaluate_on_values(formula, read_values_file(read_argument(options.values_file)), settings);
  if (format == Format::Text) print_findings_apart(outcome.report, options.output);
  if (format == Format::Json || outcome.result) {
    const std::string text =
        format == Format::Json ? render_json(outcome) : render_text(*outcome.result);
    deliver([&](const Sink& sink) { sink(text); }, with_files_of(settings, {options.values_file}),
            options);
  }
  return exit_status(outcome.report, options.output);
}

View view_of(const EvalOptions& options) {
  View view;
  if (options.output_file.empty()) {
    view.width = std::clamp<std::size_t>(terminal_width().value_or(view.width), 60, 1000);
  }
  if (options.output.format == Format::Text && !options.all) view.kernels = usual_kernels;
  if (!options.top.empty()) {
    view.kernels = parse_decimal(options.top);
    if (view.kernels.value_or(0) == 0) {
      throw Error("--top takes a number of kernels, not " + quote(options.top));
    }
  }
  view.has_all_columns = options.all;
  view.keeps_order = !options.counters.empty() || !options.formulas.empty();
  view.sort_key = options.sort_key;
  return view;
}

ResultsRequest request_of(const EvalOptions& options) {
  ResultsRequest request{{options.paths, options.run, options.kernel, options.is_one_run}};
  request.baseline = options.baseline;
  request.sort_key = options.sort_key;
  request.renames = options.renames;
  const auto skipped = options.skip.empty() ? 0 : parse_decimal(options.skip);
  if (!skipped) throw Error("--skip takes a number of calls, not " + quote(options.skip));
  request.results.skipped_calls = *skipped;
  if (options.allowed_slowdown.empty()) return request;
  const std::string_view percent = options.allowed_slowdown;
  request.allowed_slowdown =
      parse_number(percent.substr(0, percent.size() - (ends_with(percent, "%") ? 1 : 0)));
  if (!(request.allowed_slowdown >= 0.0)) {
    throw Error("--fail-if-slower takes a percentage, such as 5, not " + quote(percent));
  }
  return request;
}

int run_on_results(const std::vector<ColumnRequest>& requests, const EvalOptions& options) {
  const Format format = options.output.format;
  if (options.paths.empty()) {
    throw Error("name the profiler's results: files, or its output folder");
  }
  if ((format == Format::Csv || format == Format::Trace) &&
      !(options.baseline.empty() && options.top.empty() && options.sort_key.empty())) {
    throw Error(
        "--baseline, --top and --sort are about kernels, which the formats text, json and html "
        "show");
  }
  const View view = view_of(options);
  // Recorded counts need no table, so any architecture will do.
  const Settings settings =
      SettingsFinder(preferences_of(options.settings), TargetCount::Last).for_working_folder();
  ProgressLine line;
  const Progress progress = [&line](const std::string& path, std::size_t rows) {
    line.show(path, rows);
  };
  ResultsRequest request = request_of(options);
  request.columns = requests;
  request.progress = progress;
  const ResultsOutcome outcome = evaluate_results(request, settings);
  if (format != Format::Json || !options.output_file.empty()) {
    print_findings_apart(outcome.report, options.output);
  }
  const auto write = [&](const Sink& sink) {
    if (format == Format::Json && options.has_no_rows) sink(summary_as_json(outcome, view.kernels));
    if (format == Format::Json && !options.has_no_rows) {
      write_results_as_json(outcome, view.kernels, sink);
    }
    if (format == Format::Trace) write_trace(outcome.results, outcome.columns, settings.log, sink);
    if (format == Format::Csv) write_csv(outcome.results, outcome.columns, sink);
    if (format == Format::Html) write_page(outcome, view, sink);
    if (format == Format::Text) write_kernel_tables(outcome, view, sink);
  };
  if (format == Format::Json || has_something_to_show(outcome) ||
      (format == Format::Trace && !outcome.runs.empty())) {
    deliver(write, with_files_of(settings, outcome.results.files), options);
  }
  return exit_status(outcome.report, options.output);
}

int run_eval(EvalOptions options) {
  take_counters_from_paths(options.paths, options.counters);
  const std::string extension = lower_case(file_extension(options.output_file));
  for (const auto& [known, format] :
       {std::pair{".html", Format::Html}, {".csv", Format::Csv}, {".json", Format::Json}}) {
    if (extension == known && !options.output.is_format_stated) options.output.format = format;
  }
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
                  "The profiler's output folder, or its databases, JSON or CSV files");
  flags.repeatable("--counter", options->counters, "NAME",
                   "A counter, a metric, a pattern, or a set such as @memory");
  flags.repeatable("--expression", options->formulas, "FORMULA",
                   "A formula to compute, or NAME=FORMULA");
  flags.text("--kernel", options->kernel, "REGEX", "Only the kernels that match");
  flags.text("--run", options->run, "TEXT", "In a folder, only the files with this in their path");
  flags.flag("--one-run", options->is_one_run,
             "Take all processes for one run, as those of several nodes");
  flags.repeatable("--baseline", options->baseline, "RESULTS", "Show the changes from this run");
  flags.repeatable("--rename", options->renames, "OLD=NEW",
                   "Compare a kernel with one of another name in the baseline");
  flags.text("--fail-if-slower", options->allowed_slowdown, "PERCENT",
             "Exit with 1 if a kernel's calls got slower by more");
  flags.text("--skip", options->skip, "N", "Leave out each kernel's first calls, which warm up");
  flags.flag("--no-rows", options->has_no_rows, "In JSON, leave out the single dispatches");
  flags.text("--top", options->top, "N", "Show so many kernels; as text, 20 by default");
  flags.text("--sort", options->sort_key, "KEY",
             "By time, calls, name, memory, vector, matrix or a counter");
  flags.flag("--all", options->all, "Show every kernel and column");
  flags.text("-o,--output", options->output_file, "FILE",
             "Write here; .html, .csv and .json also choose the format");
  flags.text("--values", options->values_file, "FILE", "Values of your own, in JSON");
  flags.excludes("--values", {"--kernel", "--baseline", "--top", "--sort", "--skip", "--rename",
                              "--fail-if-slower"});
  declare_strict(flags, options->output);
  declare_settings(flags, options->settings);
  declare_output(flags, options->output,
                 {Format::Text, Format::Csv, Format::Json, Format::Trace, Format::Html});
  return [options] { return run_eval(*options); };
}

}  // namespace countercheck::cli
