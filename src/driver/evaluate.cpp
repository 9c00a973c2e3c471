#include "driver/evaluate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "analysis/metrics.hpp"
#include "driver/check.hpp"
#include "driver/query.hpp"
#include "evaluate/values.hpp"
#include "support/error.hpp"

namespace countercheck {

namespace {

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

Settings with_target(Settings settings, Target target) {
  settings.target = std::make_shared<const Target>(std::move(target));
  return settings;
}

class ColumnFinder {
 public:
  ColumnFinder(const std::vector<ColumnRequest>& requests, const Settings& settings, Report& report)
      : requests_(requests), stated_(settings), report_(report) {}

  // Nothing if the extra definitions have errors that stand in the way.
  std::optional<std::vector<Column>> columns_of(const Timeline& timeline) {
    const Settings settings = with_target(stated_, target_for(timeline, *stated_.target));
    const Target& target = *settings.target;
    const Inputs inputs = undefined_series(timeline, target);
    const std::string architecture = only_architecture(target);
    Demand demand{{architecture}};
    const std::vector<ColumnRequest> requests = without_sets(target, inputs);
    std::vector<Report> findings(requests.size());
    std::vector<ResolvedQuery> queries;
    for (std::size_t i = 0; i < requests.size(); ++i) {
      queries.push_back(std::move(resolve_query(requests[i].formula, target.architectures, settings,
                                                findings[i], inputs, true)
                                      .front()));
      if (queries.back().symbol != nullptr) add_to_demand(demand, *queries.back().symbol);
    }
    const CounterNames* faulty = check_extras_once(settings, demand, inputs);
    if (faulty == nullptr) return std::nullopt;
    if (requests_.empty()) {
      ArchitectureContext context(target, architecture, nullptr, inputs);
      return derivable_columns(timeline, context, *faulty, left_out_);
    }
    std::vector<Column> columns;
    std::set<std::string> served_sets;
    std::vector<bool> is_given(requests.size());
    for (std::size_t i = 0; i < requests.size(); ++i) {
      auto recipe = find_recipe(requests[i], queries[i], timeline, *faulty, findings[i]);
      if (!recipe) continue;
      columns.push_back({requests[i].name, std::move(*recipe)});
      served_sets.insert(requests[i].set);
      is_given[i] = true;
    }
    // A set stands for those of its members that the results give, if they give any.
    for (std::size_t i = 0; i < requests.size(); ++i) {
      if (is_given[i] || requests[i].set.empty() || served_sets.count(requests[i].set) == 0) {
        add_new_findings(requests[i], findings[i]);
      } else {
        not_given_.insert(requests[i].name);
      }
    }
    return columns;
  }

  void warn_of_left_out() const {
    if (!not_given_.empty()) {
      stated_.log(LogLevel::Warn, "these results do not give " +
                                      in_prose({not_given_.begin(), not_given_.end()}) +
                                      "; ask for one by name to see why");
    }
    if (left_out_.empty()) return;
    stated_.log(LogLevel::Warn, "left out for errors in their definitions: " +
                                    in_prose({left_out_.begin(), left_out_.end()}));
  }

 private:
  std::vector<ColumnRequest> without_sets(const Target& target, const Inputs& inputs) const {
    std::vector<ColumnRequest> requests;
    std::set<std::string> names;
    for (const ColumnRequest& request : requests_) names.insert(request.name);
    for (const ColumnRequest& request : requests_) {
      if (!is_set_name(request.formula)) {
        requests.push_back(request);
        continue;
      }
      ArchitectureContext context(target, only_architecture(target), nullptr, inputs);
      for (const std::string& member : require_members(request.formula, context.scope)) {
        if (names.insert(member).second) requests.push_back({member, member, request.formula});
      }
    }
    return requests;
  }

  // For each kind of GPU. Returns the faulty counters that are not asked for; null if any other is.
  const CounterNames* check_extras_once(const Settings& settings, Demand& demand,
                                        const Inputs& inputs) {
    const Gpu gpu = gpus_for(*settings.target, demand.architectures.front()).front();
    const Topology topology = gpu.topology.value_or(Topology{});
    const auto [entry, is_new] =
        faulty_by_gpu_.try_emplace({gpu.architecture, topology.xccs, topology.compute_units});
    if (!is_new) return &entry->second;
    report_.architectures = demand.architectures;
    Report extras;
    check_extras(extras, settings, &demand, inputs);
    add_new_findings({}, extras);
    entry->second = std::move(demand.faulty_others);
    return has_errors(extras) ? nullptr : &entry->second;
  }

  std::optional<Recipe> find_recipe(const ColumnRequest& request, const ResolvedQuery& query,
                                    const Timeline& timeline, const CounterNames& faulty,
                                    Report& findings) const {
    if (!require_resolved(query, stated_, findings) || query.has_errors) return std::nullopt;
    try {
      return recipe_for(*query.symbol, timeline, *query.context, faulty);
    } catch (const Refusal& cause) {
      const Refusal refusal(
          fmt::format("{} cannot be computed: {}", quote(request.name), cause.what()), cause.help);
      refuse_argument(findings, request.formula, make_span(0, request.formula.size()), refusal,
                      stated_, request.name);
      return std::nullopt;
    }
  }

  // The ranks mostly have the same findings.
  void add_new_findings(const ColumnRequest& request, const Report& findings) {
    for (const FileReport& file : findings.files) {
      FileReport fresh{file.source, {}};
      for (const Diagnostic& diagnostic : file.diagnostics) {
        const bool is_new =
            reported_
                .emplace(request.name, file.source->name, diagnostic.span.begin, diagnostic.message)
                .second;
        if (is_new) fresh.diagnostics.push_back(diagnostic);
      }
      if (!fresh.diagnostics.empty()) report_.files.push_back(std::move(fresh));
    }
  }

  const std::vector<ColumnRequest>& requests_;
  const Settings& stated_;
  Report& report_;
  std::map<std::tuple<std::string, std::uint32_t, std::uint32_t>, CounterNames> faulty_by_gpu_;
  std::set<std::tuple<std::string, std::string, std::uint32_t, std::string>> reported_;
  CounterNames left_out_;
  CounterNames not_given_;
};

Columns find_columns(const Results& results, const std::vector<ColumnRequest>& requests,
                     const Settings& settings, Report& report) {
  ColumnFinder finder(requests, settings, report);
  Columns columns;
  for (const Timeline& timeline : results.timelines) {
    auto own = finder.columns_of(timeline);
    if (!own) return Columns(results.timelines.size());
    columns.push_back(std::move(*own));
  }
  finder.warn_of_left_out();
  return columns;
}

}  // namespace

std::vector<ColumnRequest> column_requests(const std::vector<std::string>& counters,
                                           const std::vector<std::string>& formulas) {
  std::vector<ColumnRequest> wanted;
  for (const std::string& names : counters) {
    for (const auto name : split(names, ", ")) {
      wanted.push_back({std::string(name), std::string(name)});
    }
  }
  for (const std::string& text : formulas) {
    // The '=' of a select stands inside brackets.
    const auto sign = text.find('=');
    const bool named = sign < text.find('(') && !trim(text.substr(0, sign)).empty();
    wanted.push_back({std::string(trim(named ? text.substr(0, sign) : text)),
                      named ? text.substr(sign + 1) : text});
  }
  std::map<std::string, std::string> by_name;
  std::vector<ColumnRequest> distinct;
  for (const ColumnRequest& one : wanted) {
    const auto [first, is_new] = by_name.emplace(one.name, one.formula);
    if (first->second != one.formula) {
      throw Error(quote(one.name) + " names two different formulas");
    }
    if (is_new) distinct.push_back(one);
  }
  return distinct;
}

ResultsOutcome evaluate_results(const ResultsRequest& request, Settings settings) {
  settings.purpose = Purpose::Evaluation;
  ResultsOutcome outcome;
  outcome.report = start_report(*settings.target);
  try {
    outcome.results = load_results(request.paths, request.run, request.kernel_pattern, settings.log,
                                   request.progress);
  } catch (const Refusal& refusal) {
    refuse_argument(outcome.report, join(request.paths, " "), {}, refusal, settings);
    return outcome;
  }
  outcome.columns = find_columns(outcome.results, request.columns, settings, outcome.report);
  warn_of_gaps(outcome.results, outcome.columns, settings.log);
  const auto& gpu = outcome.results.timelines.front().gpu;
  if (gpu && !is_targeted(*settings.target, gpu->architecture)) {
    settings.log(LogLevel::Warn, "the agent information says " + truncated(gpu->architecture) +
                                     ", which outranks the target");
  }
  return outcome;
}

ValuesOutcome evaluate_on_values(const std::string& formula, const ValuesFile& file,
                                 Settings settings) {
  settings.purpose = Purpose::Evaluation;
  ValuesOutcome outcome{start_report(*settings.target), std::nullopt};
  Report& report = outcome.report;
  const Settings for_values = with_target(settings, target_for_values(*settings.target));
  Report own;
  const ResolvedQuery query = std::move(
      resolve_query(formula, for_values.target->architectures, for_values, own, inputs_of(file))
          .front());
  Demand demand{{only_architecture(*for_values.target)}};
  if (query.symbol != nullptr) add_to_demand(demand, *query.symbol);
  check_extras(report, settings, &demand);
  report.files.insert(report.files.end(), own.files.begin(), own.files.end());
  if (!require_resolved(query, settings, report) || has_errors(report)) return outcome;
  try {
    outcome.result = evaluate_values(*query.context, *query.symbol, file);
  } catch (const Error& error) {
    refuse_argument(report, formula, make_span(0, formula.size()), Refusal(error.what()), settings);
  }
  return outcome;
}

}  // namespace countercheck
