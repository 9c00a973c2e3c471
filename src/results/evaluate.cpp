#include "results/evaluate.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "check/finish.hpp"
#include "results/judge/comparison.hpp"
#include "results/judge/verdict.hpp"

namespace countercheck {
namespace {

// A job that was killed between two rows leaves such gaps, and so do groups that take turns.
void warn_of_gaps(const Results& results, const Columns& columns, const Log& log) {
  struct Gaps {
    std::size_t missing = 0;
    std::size_t dispatches = 0;
  };
  std::map<std::string_view, Gaps> by_name;
  for (std::size_t t = 0; t < columns.size(); ++t) {
    std::set<std::uint32_t> used;
    for (const Column& column : *columns[t]) {
      for (const std::uint32_t index : series_of(column.recipe)) used.insert(index);
    }
    for (const std::uint32_t index : used) {
      const Series& series = results.timelines[t].series[index];
      Gaps& gaps = by_name[series.name];
      gaps.dispatches += series.values.size();
      for (const double value : series.values) gaps.missing += std::isnan(value) ? 1 : 0;
    }
  }
  std::vector<std::string> names;
  Gaps first;
  for (const auto& [name, gaps] : by_name) {
    if (gaps.missing == 0 || name.empty()) continue;
    if (names.empty()) first = gaps;
    names.push_back(quote(name));
  }
  if (names.empty()) return;
  const std::string likewise =
      names.size() == 1 ? "" : "; likewise " + in_prose({names.begin() + 1, names.end()}, 3);
  log(LogLevel::Warn,
      fmt::format("{} has no value for {} of {} dispatches, which are left out of what uses it{}",
                  names.front(), first.missing, first.dispatches, likewise));
}

// Some releases of rocprofiler-systems store two measurements under one name.
void warn_of_mixed_series(const Results& results, const Log& log) {
  const auto disagree = [](const SampledSeries::Point& a, const SampledSeries::Point& b) {
    return a.time == b.time && a.value != b.value;
  };
  std::set<std::string> names;
  for (const Run& run : results.runs) {
    for (const SampledSeries& series : run.activity.sampled) {
      if (series.kind == SampleKind::Reading &&
          std::adjacent_find(series.points.begin(), series.points.end(), disagree) !=
              series.points.end()) {
        names.insert(quote(series.name));
      }
    }
  }
  for (const std::string& name : names) {
    log(LogLevel::Warn,
        name + " has different values for one moment, so it may mix two measurements");
  }
}

void report_missing(const Results& results, const Settings& settings, Report& report) {
  for (const auto& [run, message, help] : results.missing) {
    Diagnostics findings;
    add(findings, Rule::MissingResults, make_span(0, run.size()), message, help);
    report_on_argument(report, run, std::move(findings), settings);
  }
}

ResultsOutcome evaluate_one_side(const ResultsChoice& choice, const ResultsRequest& request,
                                 Settings settings) {
  ResultsOutcome outcome;
  outcome.choice = choice;
  settings.log = {std::min(settings.log.threshold, LogLevel::Warn),
                  [&outcome, log = settings.log](LogLevel level, const std::string& message) {
                    if (level >= LogLevel::Warn) outcome.warnings.push_back(message);
                    log(level, message);
                  }};
  outcome.report = start_report(*settings.target);
  try {
    outcome.results = load_results(choice, settings.log, request.progress);
  } catch (const CannotCompute& reason) {
    outcome.results.files = choice.paths;
    report_not_computable(outcome.report, join(choice.paths, " "), {}, reason, settings);
    return outcome;
  }
  report_missing(outcome.results, settings, outcome.report);
  warn_of_mixed_series(outcome.results, settings.log);
  const FoundColumns columns =
      find_columns(outcome.results, request.columns, settings, outcome.report);
  outcome.columns = columns.shown;
  warn_of_gaps(outcome.results, outcome.columns, settings.log);
  outcome.runs = summarise(outcome.results, columns);
  const auto gpu = outcome.runs.empty() ? std::nullopt : outcome.runs.front().gpu;
  if (gpu && !settings.target->architectures.empty() &&
      !is_targeted(*settings.target, gpu->architecture)) {
    settings.log(LogLevel::Warn, "the agent information says " + truncated(gpu->architecture) +
                                     ", so that is used and not the target that you named");
  }
  return outcome;
}

// Those that both sides have, as on the extra files, stand once.
void add_findings_of_baseline(Report& report, Report baseline) {
  std::set<std::pair<std::string, std::string>> known;
  for (const FileReport& file : report.files) {
    for (const Diagnostic& finding : file.diagnostics) {
      known.emplace(file.source->text, finding.message);
    }
  }
  for (FileReport& file : baseline.files) {
    FileReport fresh{file.source, {}};
    for (Diagnostic& finding : file.diagnostics) {
      if (known.count({file.source->text, finding.message}) > 0) continue;
      finding.notes.emplace_back("this is about the baseline");
      fresh.diagnostics.push_back(std::move(finding));
    }
    if (!fresh.diagnostics.empty()) report.files.push_back(std::move(fresh));
  }
}

const RunSummary& baseline_for(const RunSummary& run, const std::vector<RunSummary>& baselines) {
  if (baselines.front().run != baselines.back().run) {
    throw Error(fmt::format(
        "the baseline holds several runs, such as '{}' and '{}': name one, or pass --one-run",
        printable(baselines.front().name), printable(baselines.back().name)));
  }
  for (const RunSummary& baseline : baselines) {
    if (run.gpu && baseline.gpu && is_same_kind(*run.gpu, *baseline.gpu)) return baseline;
  }
  return baselines.front();
}

void add_baseline(ResultsOutcome& outcome, ResultsOutcome baseline, const ResultsRequest& request) {
  add_findings_of_baseline(outcome.report, std::move(baseline.report));
  for (const std::string& warning : baseline.warnings) {
    outcome.warnings.push_back("In the baseline, " + warning);
  }
  for (std::string& path : baseline.results.files) outcome.results.files.push_back(std::move(path));
  if (baseline.runs.empty() || outcome.runs.empty()) return;
  std::set<std::string> unused(request.renames.begin(), request.renames.end());
  for (RunSummary& run : outcome.runs) {
    for (const std::string& rename :
         compare_with(run, baseline_for(run, baseline.runs), request.renames)) {
      unused.erase(rename);
    }
  }
  if (unused.empty()) return;
  throw Error(
      fmt::format("--rename {} pairs no kernels: the baseline must have the first name, and the "
                  "results the second",
                  quote(*unused.begin())));
}

void require_sound(const ResultsRequest& request) {
  if (request.baseline.empty() && (request.allowed_slowdown || !request.renames.empty())) {
    throw Error("--fail-if-slower and --rename need a --baseline");
  }
  for (const std::string& rename : request.renames) {
    if (split(rename, "=").size() < 2) throw Error("--rename takes OLD=NEW, not " + quote(rename));
  }
}

}  // namespace

ResultsOutcome evaluate_results(const ResultsRequest& request, Settings settings) {
  settings.purpose = Purpose::Evaluation;
  require_sound(request);
  std::optional<ResultsOutcome> baseline;
  if (!request.baseline.empty()) {
    ResultsChoice choice = request.results;
    choice.paths = request.baseline;
    choice.run.clear();
    baseline = evaluate_one_side(choice, request, settings);
    baseline->results.timelines = {};  // Only their summary is needed.
  }
  ResultsOutcome outcome = evaluate_one_side(request.results, request, settings);
  const std::string& pattern = request.results.kernel_pattern;
  const auto lacks_kernels = [](const ResultsOutcome& side) {
    return !side.results.runs.empty() && side.columns.empty();
  };
  if (!pattern.empty() && lacks_kernels(outcome) && (!baseline || lacks_kernels(*baseline))) {
    const CannotCompute reason("no kernel matches " + quote(pattern),
                               "--kernel takes a regular expression, as rocprofv3 does");
    report_not_computable(outcome.report, join(request.results.paths, " "), {}, reason, settings);
    outcome.runs.clear();
  }
  for (RunSummary& run : outcome.runs) judge_kernels(run, settings.target->release);
  if (baseline) add_baseline(outcome, std::move(*baseline), request);
  const auto has_columns = [](const RunSummary& run) { return !run.columns.empty(); };
  outcome.is_spoilt = has_errors(outcome.report) &&
                      std::none_of(outcome.runs.begin(), outcome.runs.end(), has_columns);
  if (!request.sort_key.empty() && !has_errors(outcome.report)) {
    sort_kernels(outcome.runs, request.sort_key);
  }
  if (request.allowed_slowdown && !outcome.is_spoilt) {
    const std::string paths = join(request.results.paths, " ");
    Diagnostics findings = find_slower_kernels(outcome.runs, *request.allowed_slowdown);
    for (Diagnostic& finding : findings) finding.span = make_span(0, paths.size());
    report_on_argument(outcome.report, paths, std::move(findings), settings);
  }
  return outcome;
}

bool has_something_to_show(const ResultsOutcome& outcome) {
  return !outcome.runs.empty() && !outcome.is_spoilt;
}

void take_counters_from_paths(std::vector<std::string>& paths, std::vector<std::string>& counters) {
  const auto is_path = [](const std::string& word) {
    return word.find_first_of("./-") != word.npos || is_file(word) || is_folder(word);
  };
  if (counters.empty() || std::none_of(paths.begin(), paths.end(), is_path)) return;
  const auto first_counter = std::stable_partition(paths.begin(), paths.end(), is_path);
  counters.insert(counters.end(), first_counter, paths.end());
  paths.erase(first_counter, paths.end());
}

}  // namespace countercheck
