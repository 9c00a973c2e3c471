#include "results/columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "diagnostics/purpose.hpp"
#include "driver/check.hpp"
#include "driver/query.hpp"

namespace countercheck::cli {
namespace {

// The GPU beside the results comes first. A recorded name that nothing defines becomes a counter
// with several instances, of which only the sum is known.
Target target_for(const Timeline& timeline, Target target, Inputs& inputs) {
  if (timeline.gpu) {
    target.architectures = {timeline.gpu->architecture};
    target.gpus = {*timeline.gpu};
  }
  if (target.architectures.size() != 1) {
    throw Error(fmt::format("there is no agent_info.csv beside '{}': name its GPU with --gpu",
                            printable(timeline.path)));
  }
  const std::string architecture = target.architectures.front();
  if (target.gpus.empty()) {
    target.gpus = {gpus_of(architecture).front()};
    target.gpus.front().properties.clear();  // An architecture does not fix the constants.
  }

  {
    ArchitectureContext context(target, architecture);
    for (const Series& series : timeline.series) {
      if (context.scope.find(series.name) == nullptr) inputs[series.name] = std::nullopt;
    }
  }

  return target;
}

// Counters that spoiled each other in their pass have wrong values, so nothing is built on them.
std::vector<Recorded> sound_series(const Timeline& timeline, ArchitectureContext& context) {
  std::vector<Recorded> recorded;
  EventFinder& finder = context.events;
  std::map<std::uint32_t, std::vector<EventUse>> events;
  for (std::uint32_t i = 0; i < timeline.series.size(); ++i) {
    const Symbol* symbol = context.scope.resolve(timeline.series[i].name);
    if (symbol == nullptr || !symbol->resolved) continue;
    recorded.push_back({symbol, i, timeline.series[i].pass});
    for (const EventUse event : finder.events_of(*symbol)) {
      events[timeline.series[i].pass].push_back(event);
    }
  }
  std::set<std::pair<std::uint32_t, const Symbol*>> spoiled;
  for (auto& [pass, uses] : events) {
    sort_and_deduplicate(uses);
    for (const auto& [a, b] : find_clashes(uses)) {
      spoiled.insert({{pass, a.counter}, {pass, b.counter}});
    }
  }
  const auto is_spoiled = [&](const Recorded& one) {
    const auto& uses = finder.events_of(*one.symbol);
    return std::any_of(uses.begin(), uses.end(), [&](EventUse use) {
      return spoiled.count({one.pass, use.counter}) > 0;
    });
  };
  recorded.erase(std::remove_if(recorded.begin(), recorded.end(), is_spoiled), recorded.end());
  return recorded;
}

std::vector<Column> every_derived(const Timeline& timeline, const Target& target,
                                  const Inputs& inputs) {
  ArchitectureContext context(target, target.architectures.front(), nullptr, inputs);
  SumSolver solver(context, sound_series(timeline, context));
  std::vector<Column> columns;
  for (const auto name : context.scope.counter_names()) {
    const Symbol& symbol = *context.scope.resolve(name);
    const auto recipe =
        symbol.kind == SymbolKind::Derived && symbol.resolved ? solver.solve(symbol) : std::nullopt;
    const auto is_recorded = [](const Recipe::Step& step) { return step.kind == NodeKind::Name; };
    if (recipe && std::any_of(recipe->steps.begin(), recipe->steps.end(), is_recorded)) {
      columns.push_back({std::string(name), *recipe});
    }
  }
  return columns;
}

std::optional<Column> one_wanted(const ColumnRequest& wanted, const Timeline& timeline,
                                 const Target& target, const Inputs& inputs, Report& own) {
  const ResolvedQuery subject =
      resolve_query(wanted.formula, target.architectures.front(), target, own, inputs);
  // The values exist already, so whether one pass could give them is no matter.
  for (FileReport& file : own.files) {
    apply_severities(
        {{Rule::TooManyEvents, {}}, {Rule::MixedAccumulation, {}}, {Rule::UnreducedRatio, {}}},
        file.diagnostics);
  }
  if (subject.symbol == nullptr || count(own, Severity::Error) > 0) return std::nullopt;
  SumSolver solver(*subject.context, sound_series(timeline, *subject.context));
  if (auto recipe = solver.solve(*subject.symbol)) return Column{wanted.name, std::move(*recipe)};
  const Refusal refusal = solver.explain_failure(*subject.symbol);
  add(add_argument(own, wanted.formula).diagnostics, Rule::NotComputable,
      make_span(0, wanted.formula.size()),
      fmt::format("{} cannot be computed: {}", quote(wanted.name), refusal.what()), refusal.help)
      .counter = wanted.name;
  return std::nullopt;
}

}  // namespace

std::vector<std::vector<Column>> find_columns(const Results& results,
                                              const std::vector<ColumnRequest>& wanted,
                                              const Settings& settings, Report& report) {
  std::vector<std::vector<Column>> columns;
  std::set<std::string> reported;  // The ranks mostly have the same findings.
  for (const Timeline& timeline : results.timelines) {
    Inputs inputs;
    const Target target = target_for(timeline, *settings.target, inputs);
    std::vector<Column>& own_columns = columns.emplace_back();
    if (reported.insert(target.architectures.front()).second) {
      report.architectures = target.architectures;
      Severities severities = settings.severities;
      severities[Rule::TooManyEvents] = severities[Rule::MixedAccumulation] = std::nullopt;
      const std::size_t before = report.files.size();
      check_extras({std::make_shared<const Target>(target), severities, Purpose::Evaluation},
                   report);
      if (report.files.size() > before) {
        return std::vector<std::vector<Column>>(results.timelines.size());
      }
    }
    if (wanted.empty()) own_columns = every_derived(timeline, target, inputs);
    for (const ColumnRequest& one : wanted) {
      Report own;
      if (auto column = one_wanted(one, timeline, target, inputs, own)) {
        own_columns.push_back(std::move(*column));
      }
      for (FileReport& file : own.files) {
        apply_severities(settings.severities, file.diagnostics);
        if (!file.diagnostics.empty() &&
            reported.insert(one.name + file.diagnostics.front().message).second) {
          report.files.push_back(std::move(file));
        }
      }
    }
  }
  return columns;
}

double value_of(const Column& column, const Timeline& timeline, std::size_t dispatch,
                std::vector<double>& scratch) {
  scratch.clear();
  for (const Recipe::Step& step : column.recipe.steps) {
    const double value = step.kind == NodeKind::Number ? step.number
                         : step.kind == NodeKind::Name
                             ? timeline.series[step.left].values[dispatch]
                             : apply(step.kind, scratch[step.left], scratch[step.right]);
    if (!std::isfinite(value)) return no_value;
    scratch.push_back(value);
  }
  return scratch.back();
}

}  // namespace countercheck::cli
