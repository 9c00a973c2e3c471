#include "results/compute/columns.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/analysis/meaning.hpp"
#include "model/analysis/metric_inputs.hpp"
#include "model/analysis/quantities.hpp"
#include "model/catalog/stand_ins.hpp"
#include "model/catalog/standard_metrics.hpp"
#include "model/expression/lexer.hpp"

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

CannotCompute why_not_computable(const Obstacle& obstacle, const Symbol& symbol) {
  if (is_dispatch_value(obstacle.unknown_constant)) {
    return CannotCompute("the results do not tell " + obstacle.unknown_constant,
                         "use the profiler's own file, with all of its columns");
  }
  if (!obstacle.unknown_constant.empty()) {
    return CannotCompute(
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
    std::string help = "collect " + in_prose(to_collect) + " too";
    if (obstacle.needs_instances) {
      help += ", into a database, which keeps each instance";
      if (is_identifier(symbol.name)) {
        help = fmt::format("collect {} itself; or {}", truncated(symbol.name), help);
      }
    }
    return CannotCompute("the results have no usable " + in_prose(missing),
                         is_named_metric ? by_run : help);
  }
  if (obstacle.part_needs_release) {
    return CannotCompute(
        quote(obstacle.part) +
            " needs the number of instances, which on this GPU depends on the release",
        "name the release that collected the results with --rocm");
  }
  if (obstacle.part_is_average) {
    return CannotCompute(
        quote(obstacle.part) + " needs the number of instances, which depends on the GPU",
        "keep agent_info.csv beside the results, or pass --gpu");
  }
  std::string help =
      "collect into a database, with '--output-format rocpd'; or have the profiler compute it: "
      "collect ";
  help += is_identifier(symbol.name) ? truncated(symbol.name) : "a counter with this formula";
  for (const auto name : obstacle.counters_for_part) {
    help += fmt::format(", or {} for this part", name);
  }
  if (obstacle.part_is_arithmetic) {
    help += "; or, for the totals, write reduce(X,sum) for each counter";
  }
  return CannotCompute(
      quote(obstacle.part) + " needs each instance's value, but the results hold only their sum",
      is_named_metric ? by_run : help);
}

// A file that `eval` wrote has columns for metrics.
bool is_usable_metric(std::string_view name, Scope& scope) {
  const Symbol* metric = scope.resolve_for_metric(name);
  return metric != nullptr && metric->kind == SymbolKind::Derived && metric->resolved;
}

Legend legend_of(const Symbol& symbol, std::string_view name, UnitInference& units) {
  const Meaning meaning = meaning_of(symbol, units);
  Legend legend{std::string(name),
                Origin::Derived,
                meaning.unit,
                std::string(symbol.expression),
                meaning.phrase.empty() ? std::string(symbol.description) : text_of(meaning),
                std::string(meaning.part)};
  if (symbol.is_metric) legend.origin = Origin::Standard;
  if (symbol.source != nullptr) legend.origin = Origin::Own;
  return legend;
}

// FETCH_SIZE gives memory_read_bytes, unless the user means something else by either name.
void add_stand_ins(std::vector<Recorded>& recorded, ArchitectureContext& context) {
  for (const StandIn& stand_in :
       stand_ins_on(context.scope.architecture(), context.target.release)) {
    const auto stock = std::find_if(recorded.begin(), recorded.end(), [&](const Recorded& one) {
      return one.symbol->name == stand_in.counter && one.symbol->site.document == nullptr;
    });
    if (stock == recorded.end()) continue;
    const Symbol* metric = context.scope.resolve_for_metric(stand_in.metric);
    if (metric == nullptr || !metric->resolved || !metric->is_metric || metric->source != nullptr) {
      continue;
    }
    recorded.push_back({metric, stock->series, stock->pass, false, false, stand_in.factor});
  }
}

std::set<std::uint32_t> passes_of(const Recipe& recipe, const Timeline& timeline) {
  std::set<std::uint32_t> passes;
  for (const std::uint32_t index : series_of(recipe)) passes.insert(timeline.series[index].pass);
  return passes;
}

}  // namespace

Inputs undefined_series(const Timeline& timeline, const Target& target) {
  ArchitectureContext context(target, only_architecture(target));
  Inputs inputs;
  for (const Series& series : timeline.series) {
    if (!series.is_of_dispatch && context.scope.find(series.name) == nullptr &&
        !is_usable_metric(series.name, context.scope)) {
      inputs.emplace(series.name, std::nullopt);
    }
  }
  return inputs;
}

// Counters that spoiled each other in their pass have wrong values, so nothing is built on them.
std::vector<Recorded> ColumnMaker::sound_series() {
  std::vector<Recorded> recorded;
  EventFinder& finder = context_.events;
  std::map<std::uint32_t, std::vector<EventUse>> events;
  const auto helpers = find_helpers(timeline_, context_);
  for (std::uint32_t i = 0; i < timeline_.series.size(); ++i) {
    const Series& series = timeline_.series[i];
    const auto helper = helpers.find(series.name);
    const Symbol* symbol =
        helper != helpers.end() ? helper->second : context_.scope.resolve_for_metric(series.name);
    // A name of the user's own outranks that of a dispatch's value.
    if (symbol == nullptr || !symbol->resolved) continue;
    if (series.is_of_dispatch && symbol->kind != SymbolKind::Constant) continue;
    recorded.push_back({symbol, i, series.pass, series.shape.has_value(), series.has_other_count});
    for (const EventUse event : finder.events_of(*symbol)) {
      events[timeline_.series[i].pass].push_back(event);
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
  for (const Recorded& one : recorded) {
    if (is_spoiled(one)) spoiled_.insert(timeline_.series[one.series].name);
  }
  recorded.erase(std::remove_if(recorded.begin(), recorded.end(), is_spoiled), recorded.end());
  const std::vector<bool> is_faulty = resting_on(faulty_, context_.scope);
  const auto rests_on_fault = [&](const Recorded& one) { return is_faulty[one.symbol->index]; };
  recorded.erase(std::remove_if(recorded.begin(), recorded.end(), rests_on_fault), recorded.end());
  add_stand_ins(recorded, context_);
  return recorded;
}

ColumnMaker::ColumnMaker(const Timeline& timeline, ArchitectureContext& context,
                         const CounterNames& faulty)
    : timeline_(timeline), context_(context), faulty_(faulty) {}

std::optional<Column> ColumnMaker::try_column(const Symbol& symbol, std::string_view name) {
  // Only now are the metrics linked whose helpers the timeline may hold.
  if (!solver_) {
    recorded_ = sound_series();
    solver_.emplace(context_, recorded_);
  }
  std::optional<Recipe> recipe = solver_->solve(symbol);
  if (!recipe) {
    if (!solver_with_mean_clock_) {
      solver_with_mean_clock_.emplace(context_, recorded_, ClockRule::MeanForMaximum);
    }
    recipe = solver_with_mean_clock_->solve(symbol);
  }
  if (!recipe) return std::nullopt;
  Column column{legend_of(symbol, name, context_.units), std::move(*recipe)};
  if (!faults_) faults_.emplace(context_.units, context_.target.release);
  for (const auto& [erratum, counter] : faults_->of(symbol)) {
    if (counter == &symbol && symbol.kind == SymbolKind::Derived) {
      column.legend.erratum = erratum->effect;
    }
  }
  const auto& steps = column.recipe.steps;
  if (column.legend.origin == Origin::Derived && steps.size() == 1 &&
      steps[0].kind == NodeKind::Name && timeline_.series[steps[0].left].name == symbol.name) {
    column.legend.origin = Origin::Recorded;
  }
  const auto is_ratio = [](const Recipe::Step& step) { return step.growth == Growth::Ratio; };
  if (std::none_of(steps.begin(), steps.end(), is_ratio)) return column;

  if (!solver_without_ratios_) {
    std::vector<Recorded> counts;
    std::copy_if(recorded_.begin(), recorded_.end(), std::back_inserter(counts),
                 [&](const Recorded& one) {
                   return context_.units.quantity_of(*one.symbol) < Quantity::Ratio;
                 });
    solver_without_ratios_.emplace(context_, counts);
  }
  // Inputs from other passes are of other runs of the application, and the recorded value outranks
  // them.
  std::optional<Recipe> from_inputs = solver_without_ratios_->solve(symbol);
  if (from_inputs && passes_of(*from_inputs, timeline_) == passes_of(column.recipe, timeline_)) {
    column.from_inputs = std::move(from_inputs);
  }
  return column;
}

Column ColumnMaker::column_for(const Symbol& symbol, const std::string& name) {
  if (auto column = try_column(symbol, name)) return std::move(*column);
  throw why_not_computable(solver_with_mean_clock_.value().find_obstacle(symbol), symbol);
}

std::vector<Column> ColumnMaker::all_columns(CounterNames& left_out) {
  Scope& scope = context_.scope;
  std::vector<const Symbol*> symbols;
  for (const auto name : scope.counter_names()) {
    const Symbol* symbol = scope.resolve(name);
    if (symbol->kind == SymbolKind::Derived) symbols.push_back(symbol);
  }
  for (const auto name : scope.metric_names()) symbols.push_back(scope.resolve_for_metric(name));
  const std::set<const Symbol*> listed(symbols.begin(), symbols.end());
  std::set<std::string_view> recorded;
  for (const Series& series : timeline_.series) {
    if (series.is_of_dispatch || starts_with(series.name, helper_prefix)) continue;
    const Symbol* symbol = scope.resolve_for_metric(series.name);
    if (recorded.insert(series.name).second && listed.count(symbol) == 0) {
      symbols.push_back(symbol);
    }
  }

  const std::vector<bool> is_faulty = resting_on(faulty_, scope);
  std::vector<std::optional<Column>> by_index(scope.size());
  std::vector<const Symbol*> operands_first = symbols;
  std::sort(operands_first.begin(), operands_first.end(),
            [](const Symbol* a, const Symbol* b) { return a->rank < b->rank; });
  const auto is_too_long = [&](const Symbol* symbol) {
    return symbol != nullptr && too_long_.count(symbol->name) > 0;
  };
  for (const Symbol* symbol : operands_first) {
    if (!symbol->resolved) continue;
    if (recorded.count(symbol->name) == 0 &&
        std::any_of(symbol->operands.begin(), symbol->operands.end(), is_too_long)) {
      too_long_.emplace(symbol->name);
      continue;
    }
    std::optional<Column> column = try_column(*symbol, symbol->name);
    if (column && column->recipe.steps.size() > max_unasked_steps) {
      too_long_.emplace(symbol->name);
    } else {
      by_index[symbol->index] = std::move(column);
    }
  }

  std::vector<Column> columns;
  for (const Symbol* symbol : symbols) {
    std::optional<Column>& column = by_index[symbol->index];
    const bool is_given = column && !series_of(column->recipe).empty();
    if (is_faulty[symbol->index] && (is_given || recorded.count(symbol->name) > 0)) {
      left_out.emplace(symbol->name);
    } else if (is_given) {
      columns.push_back(std::move(*column));
    }
  }
  return columns;
}

}  // namespace countercheck
