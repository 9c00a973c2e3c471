#include "results/columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "evaluate/metric_inputs.hpp"
#include "expression/lexer.hpp"
#include "support/error.hpp"

namespace countercheck {

namespace {

/// By name, the helpers that the timeline holds for the scope's linked metrics.
std::map<std::string, const Symbol*> find_helpers(const Timeline& timeline,
                                                  ArchitectureContext& context) {
  std::set<std::string_view> recorded;
  for (const Series& series : timeline.series) {
    if (starts_with(series.name, helper_prefix)) recorded.insert(series.name);
  }
  std::map<std::string, const Symbol*> helpers;
  if (recorded.empty()) return helpers;
  for (const Symbol* metric : std::vector(context.scope.linked())) {
    if (!metric->is_metric || metric->formula == nullptr || !metric->resolved) continue;
    for (const MetricInput& helper : possible_helpers(*metric)) {
      if (recorded.count(helper.name) == 0 || helpers.count(helper.name) > 0) continue;
      helpers[helper.name] = &context.scope.add_formula(
          context.formulas.emplace_back(make_source(helper.name, helper.helper_formula)));
    }
  }
  return helpers;
}

// Counters that spoiled each other in their pass have wrong values, so nothing is built on them.
std::vector<Recorded> sound_series(const Timeline& timeline, ArchitectureContext& context,
                                   const CounterNames& faulty) {
  std::vector<Recorded> recorded;
  EventFinder& finder = context.events;
  std::map<std::uint32_t, std::vector<EventUse>> events;
  const auto helpers = find_helpers(timeline, context);
  for (std::uint32_t i = 0; i < timeline.series.size(); ++i) {
    const Series& series = timeline.series[i];
    const auto helper = helpers.find(series.name);
    const Symbol* symbol = helper != helpers.end() ? helper->second
                           : series.is_of_dispatch ? context.scope.resolve_for_metric(series.name)
                                                   : context.scope.resolve(series.name);
    // A name of the user's own outranks that of a dispatch's value.
    if (series.is_of_dispatch && symbol->kind != SymbolKind::Constant) continue;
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
  const std::vector<bool> is_faulty = resting_on(faulty, context.scope);
  const auto rests_on_fault = [&](const Recorded& one) { return is_faulty[one.symbol->index]; };
  recorded.erase(std::remove_if(recorded.begin(), recorded.end(), rests_on_fault), recorded.end());
  return recorded;
}

Refusal refusal_for(const Obstacle& obstacle, const Symbol& symbol) {
  if (is_dispatch_value(obstacle.unknown_constant)) {
    return Refusal("the results do not tell " + obstacle.unknown_constant,
                   "use the profiler's own file, with all of its columns");
  }
  if (!obstacle.unknown_constant.empty()) {
    return Refusal(
        fmt::format("the value of {} is not known for these results", obstacle.unknown_constant),
        "keep agent_info.csv beside them, or pass --gpu");
  }
  const std::string by_run =
      fmt::format("collect its inputs with 'countercheck run --pmc {}'", truncated(symbol.name));
  const bool is_named_metric = symbol.is_metric && is_identifier(symbol.name);
  if (obstacle.part.empty()) {
    std::vector<std::string> missing;
    std::vector<std::string> to_collect;
    for (const auto& [name, mode] : obstacle.missing) {
      const bool is_plain = mode == Accumulation::None;
      missing.push_back(is_plain ? name : fmt::format("accumulate({},{})", name, name_of(mode)));
      to_collect.push_back(is_plain ? name : "a counter defined as " + missing.back());
    }
    return Refusal("the results have no usable " + in_prose(missing),
                   is_named_metric ? by_run : "collect " + in_prose(to_collect) + " too");
  }
  std::string help = "have the profiler compute it: collect ";
  help += is_identifier(symbol.name) ? truncated(symbol.name) : "a counter with this formula";
  for (const auto name : obstacle.counters_for_part) {
    help += fmt::format(", or {} for this part", name);
  }
  if (obstacle.part_is_arithmetic) {
    help += "; or, for the totals, write reduce(X,sum) for each counter";
  }
  return Refusal(
      quote(obstacle.part) + " needs each instance's value, but the results hold only their sum",
      is_named_metric ? by_run : help);
}

}  // namespace

Target target_for(const Timeline& timeline, Target stated) {
  if (timeline.gpu) {
    stated.architectures = {timeline.gpu->architecture};
    stated.gpus = {*timeline.gpu};
  }
  if (stated.architectures.size() != 1) {
    throw Error(fmt::format("there is no agent_info.csv beside '{}': name its GPU with --gpu",
                            printable(timeline.path)));
  }
  if (stated.gpus.empty()) stated.gpus = {gpu_without_constants(stated.architectures.front())};
  return stated;
}

Inputs undefined_series(const Timeline& timeline, const Target& target) {
  ArchitectureContext context(target, only_architecture(target));
  Inputs inputs;
  for (const Series& series : timeline.series) {
    if (!series.is_of_dispatch && context.scope.find(series.name) == nullptr) {
      inputs.emplace(series.name, std::nullopt);
    }
  }
  return inputs;
}

std::vector<Column> derivable_columns(const Timeline& timeline, ArchitectureContext& context,
                                      const CounterNames& faulty, CounterNames& left_out) {
  std::vector<const Symbol*> derived;
  for (const auto name : context.scope.counter_names()) {
    const Symbol* symbol = context.scope.resolve(name);
    if (symbol->kind == SymbolKind::Derived && symbol->resolved) derived.push_back(symbol);
  }
  for (const auto name : context.scope.metric_names()) {
    const Symbol* metric = context.scope.resolve_for_metric(name);
    if (metric->resolved) derived.push_back(metric);
  }
  SumSolver solver(context, sound_series(timeline, context, faulty));
  const std::vector<bool> is_faulty = resting_on(faulty, context.scope);
  const auto is_recorded = [](const Recipe::Step& step) { return step.kind == NodeKind::Name; };
  std::vector<Column> columns;
  for (const Symbol* symbol : derived) {
    auto recipe = solver.solve(*symbol);
    if (!recipe || std::none_of(recipe->steps.begin(), recipe->steps.end(), is_recorded)) continue;
    if (is_faulty[symbol->index]) {
      left_out.emplace(symbol->name);
    } else {
      columns.push_back({std::string(symbol->name), std::move(*recipe)});
    }
  }
  for (const Series& series : timeline.series) {
    if (!series.is_of_dispatch && is_faulty[context.scope.find(series.name)->index]) {
      left_out.insert(series.name);
    }
  }
  return columns;
}

Recipe recipe_for(const Symbol& symbol, const Timeline& timeline, ArchitectureContext& context,
                  const CounterNames& faulty) {
  SumSolver solver(context, sound_series(timeline, context, faulty));
  if (auto recipe = solver.solve(symbol)) return std::move(*recipe);
  throw refusal_for(solver.find_obstacle(symbol), symbol);
}

}  // namespace countercheck
