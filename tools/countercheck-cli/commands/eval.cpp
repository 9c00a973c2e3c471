#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "commands.hpp"
#include "driver/check.hpp"
#include "environment.hpp"
#include "output.hpp"
#include "report/result_tables.hpp"
#include "support/error.hpp"
#include "support/log.hpp"
#include "support/text.hpp"

namespace countercheck::cli {
namespace {

std::vector<ColumnRequest> wanted_in(const Options& options) {
  std::vector<ColumnRequest> wanted;
  for (const std::string& names : options.counters) {
    for (const auto name : split(names, ", ")) {
      wanted.push_back({std::string(name), std::string(name)});
    }
  }
  for (const std::string& text : options.expressions) {
    // The '=' of a select stands inside brackets.
    const auto sign = text.find('=');
    const bool named = sign < text.find('(') && !trim(text.substr(0, sign)).empty();
    wanted.push_back({std::string(trim(named ? text.substr(0, sign) : text)),
                      named ? text.substr(sign + 1) : text});
  }
  std::map<std::string, std::string> formulas;
  std::vector<ColumnRequest> distinct;
  for (const ColumnRequest& one : wanted) {
    const auto [first, is_new] = formulas.emplace(one.name, one.formula);
    if (first->second != one.formula) {
      throw Error(quote(one.name) + " names two different formulas");
    }
    if (is_new) distinct.push_back(one);
  }
  return distinct;
}

// A job that was killed between two rows leaves such gaps, and so do groups that take turns.
void warn_of_gaps(const Results& results, const Columns& columns, const Log& log) {
  for (std::size_t t = 0; t < columns.size(); ++t) {
    std::set<std::uint32_t> used;
    for (const Column& column : columns[t]) {
      for (const Recipe::Step& step : column.recipe.steps) {
        if (step.kind == NodeKind::Name) used.insert(step.left);
      }
    }
    for (const std::uint32_t index : used) {
      const Series& series = results.timelines[t].series[index];
      const auto gaps = std::count_if(series.values.begin(), series.values.end(),
                                      [](double value) { return std::isnan(value); });
      if (gaps == 0) continue;
      log(LogLevel::Warn,
          fmt::format("{} has no value for {} of {} dispatches, which are left out of what uses it",
                      quote(series.name), gaps, series.values.size()));
    }
  }
}

}  // namespace

int run_eval(const Options& options) {
  const std::vector<ColumnRequest> wanted = wanted_in(options);
  if (!options.values_file.empty()) {
    if (wanted.size() != 1 || !options.arguments.empty()) {
      throw Error("--values goes with one --expression or --counter, and with no results");
    }
    return run_eval_values(options, wanted.front().formula);
  }
  if (options.arguments.empty()) {
    throw Error("name the profiler's results: files, or its output folder");
  }
  const Settings settings = settings_of(options);
  const Log log = log_of(options);
  Report report = start_report(*settings.target);
  Results results;
  Columns columns;
  try {
    load_results(options.arguments, options.kernel, log, results);
    columns = find_columns(results, wanted, settings, report);
    warn_of_gaps(results, columns, log);
    if (const auto& own = results.timelines.front().gpu;
        own && !is_targeted(*settings.target, own->architecture)) {
      log(LogLevel::Warn, "the agent information says " + truncated(own->architecture) +
                              ", which outranks the target");
    }
  } catch (const Refusal& mismatch) {
    add(add_argument(report, join(options.arguments, " ")).diagnostics, Rule::NotComputable, {},
        mismatch.what(), mismatch.help);
  }

  if (options.format == "json") {
    print_json(results, columns, report);
    return exit_status(report, options);
  }
  print_findings_apart(report, options);
  const bool has_values =
      std::any_of(columns.begin(), columns.end(), [](const auto& own) { return !own.empty(); });
  if (options.format == "trace" && !columns.empty()) print_trace(results, columns, log);
  if (options.format == "csv" && has_values) print_csv(results, columns);
  if (options.format == "text") print_summary(results, columns);
  if (!has_values && options.format != "trace" && count(report, Severity::Error) == 0) {
    log(LogLevel::Warn,
        "these results give no derived counter; --counter NAME shows a recorded one, or says what "
        "is missing");
  }
  return exit_status(report, options);
}

}  // namespace countercheck::cli
