#include <algorithm>
#include <cstdio>
#include <memory>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "check/output/annotations.hpp"
#include "check/output/json.hpp"
#include "check/output/text.hpp"
#include "commands.hpp"
#include "project/fix/fix_files.hpp"
#include "terminal.hpp"

namespace countercheck::cli {

namespace {

struct CheckOptions {
  std::vector<std::string> paths;
  std::vector<std::vector<std::string>> passes;
  std::vector<std::string> excluded;
  std::string stdin_filename;
  bool fix = false;
  bool diff = false;
  bool unsafe_fixes = false;
  bool only_counter_files = false;
  bool statistics = false;
  bool quiet = false;
  SettingsOptions settings;
  OutputOptions output;
};

CheckRequest request_of(const CheckOptions& options) {
  CheckRequest request;
  for (const std::string& path : options.paths) {
    if (path != "-") {
      request.paths.push_back(path);
      continue;
    }
    if (request.standard_input) throw Error("standard input can be checked only once");
    request.standard_input = read_argument(path);
    if (options.stdin_filename.empty()) continue;
    request.standard_input =
        NamedText{options.stdin_filename, std::move(request.standard_input->text)};
  }
  request.passes = options.passes;
  request.only_counter_files = options.only_counter_files;
  request.on_failure = [](const Error& error) { print_error(error.what()); };
  return request;
}

FixOutcome check_and_fix(const CheckOptions& options, const Preferences& preferences) {
  if (options.fix || options.diff) {
    return fix_files(request_of(options), preferences,
                     options.diff ? FixMode::Diff : FixMode::Apply,
                     options.unsafe_fixes ? FixChoice::AlsoUnsafe : FixChoice::Safe);
  }
  FixOutcome outcome;
  outcome.report = check_files(request_of(options), preferences);
  return outcome;
}

void remark(const std::string& message, const CheckOptions& options) {
  if (!options.quiet) print_remark(message);
}

void print_report(const FixOutcome& outcome, const CheckOptions& options, std::FILE* stream) {
  const Report& report = outcome.report;
  const Format format = options.output.format;
  if (format == Format::Json) {
    return print(render_json(report, {options.statistics,
                                      options.diff ? std::optional(outcome.diff) : std::nullopt}),
                 stream);
  }
  if (format == Format::Sarif) return print(render_sarif(report), stream);
  if (format == Format::Github) return print(render_github(report), stream);
  const Colour colour = use_colour(options.output, stream);
  if (options.statistics) {
    print(render_statistics(report, colour), stream);
  } else {
    print(format == Format::Line ? render_lines(report, colour) : render_findings(report, colour),
          stream);
  }
  if (format == Format::Text && !options.quiet && !report.files.empty()) {
    print(render_summary(report, colour), stream);
  }
}

int show_diff(const FixOutcome& outcome, const CheckOptions& options) {
  if (options.output.format == Format::Text || options.output.format == Format::Line) {
    print_file_text(outcome.diff);
  } else {
    print_report(outcome, options, stdout);
  }
  std::size_t fixable = 0;
  for (const FixedFile& file : outcome.fixed) fixable += file.count;
  const std::string command = options.unsafe_fixes ? "--fix --unsafe-fixes" : "--fix";
  remark(command + (fixable > 0 ? " would fix " + pluralize(fixable, "finding")
                                : " would change nothing"),
         options);
  const std::size_t errors = outcome.errors_after_fixes;
  if (errors > 0) remark(pluralize(errors, "error") + " would be left", options);
  if (!outcome.report.unreadable.empty()) return cannot_work;
  return fixable + errors > 0 ? input_has_errors : exit_status(outcome.report, options.output);
}

int run_check(const CheckOptions& options) {
  if (options.paths.empty() && options.passes.empty()) {
    throw Error("no file to check\nsee 'countercheck --help'");
  }
  const Format format = options.output.format;
  if (options.statistics && (format == Format::Sarif || format == Format::Github)) {
    throw Error("--statistics goes with the formats text, line and json");
  }
  Preferences preferences = preferences_of(options.settings);
  for (const std::string& list : options.excluded) {
    for (const auto pattern : split(list, ",")) preferences.excluded.emplace_back(pattern);
  }
  if (options.quiet && options.settings.log_level.empty()) {
    preferences.log.threshold = LogLevel::Error;
  }
  const FixOutcome outcome = check_and_fix(options, preferences);
  if (options.diff) return show_diff(outcome, options);

  for (const FixedFile& file : outcome.fixed) {
    remark(fmt::format("fixed {} in {}", pluralize(file.count, "finding"), printable(file.name)),
           options);
  }
  // With --fix, standard output has the text of standard input.
  if (outcome.standard_input) print_file_text(*outcome.standard_input);
  print_report(outcome, options, outcome.standard_input ? stderr : stdout);
  const bool found_nothing = outcome.report.files.empty() && outcome.report.unreadable.empty();
  if (found_nothing && std::any_of(options.paths.begin(), options.paths.end(), is_folder)) {
    remark(std::string(nothing_to_check), options);
  }
  return outcome.all_written ? exit_status(outcome.report, options.output) : cannot_work;
}

}  // namespace

Action declare_check(Flags& flags) {
  const auto options = std::make_shared<CheckOptions>();
  flags.arguments("FILE", options->paths,
                  "Definitions, lists, job scripts and folders; '-' is standard input");
  flags.groups("--pmc", options->passes, "NAME",
               "Check these counters, as rocprofv3 --pmc takes them");
  declare_settings(flags, options->settings);
  flags.flag("--standalone", options->settings.target.standalone,
             "The file is a whole counter table");
  declare_output(flags, options->output,
                 {Format::Text, Format::Line, Format::Json, Format::Sarif, Format::Github});
  flags.flag("--fix", options->fix, "Apply the safe fixes");
  flags.flag("--diff", options->diff, "Show the safe fixes, and change nothing");
  flags.flag("--unsafe-fixes", options->unsafe_fixes,
             "With --fix or --diff: also guesses, and removals of duplicates of the table");
  flags.repeatable("--exclude", options->excluded, "PATTERN",
                   "In folders, pass over these files and folders");
  flags.flag("--only-counter-files", options->only_counter_files,
             "Pass over files that are not for the profiler");
  flags.flag("--statistics", options->statistics, "Count the findings of each rule");
  flags.excludes("--statistics", {"--diff"});
  flags.flag("-q,--quiet", options->quiet, "Print the findings, and nothing else");
  declare_strict(flags, options->output);
  flags.text("--stdin-filename", options->stdin_filename, "NAME", "The name of standard input");
  return [options] { return run_check(*options); };
}

}  // namespace countercheck::cli
