#include "explore/examples.hpp"

#include <cmath>
#include <optional>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/number_text.hpp"
#include "base/text.hpp"
#include "model/catalog/data_fields.hpp"
#include "model/catalog/standard_metrics.hpp"
#include "model/evaluate/sums.hpp"

namespace countercheck {
namespace {

struct MeasuredKernel {
  std::string_view gpu;
  std::string_view architecture;
  std::string_view topology;
  std::string_view kernel;
  std::string_view counts;
};

constexpr MeasuredKernel examples_row(std::string_view gpu, std::string_view architecture,
                                      std::string_view topology, std::string_view kernel,
                                      std::string_view /*source*/, std::string_view counts) {
  return {gpu, architecture, topology, kernel, counts};
}

constexpr MeasuredKernel measured_kernels[] = {
#include "examples.inc"
};

Gpu gpu_of(const MeasuredKernel& kernel) {
  if (!contains(kernel.topology, "=")) return require_known_gpu(kernel.topology);
  return make_gpu(std::string(kernel.gpu), std::string(kernel.architecture),
                  parse_properties(kernel.topology));
}

// The counts come from different passes, which differ by a few percent. A small difference of large
// counts would show only that.
bool is_mostly_noise(const Recipe& recipe, std::vector<Series> series, double value) {
  constexpr double nudge = 0.01;
  constexpr double most_effect = 0.15;
  std::vector<double> scratch;
  double effect = 0;
  for (Series& one : series) {
    const double count = one.values.front();
    one.values = {count * (1 + nudge)};
    effect += std::abs(value_of(recipe, series, 0, scratch) - value);
    one.values = {count};
  }
  return effect > most_effect * std::abs(value);
}

std::optional<double> value_on(const MeasuredKernel& kernel, const Symbol& symbol,
                               ArchitectureContext& context) {
  const Properties counts = parse_properties(kernel.counts);
  std::vector<Recorded> recorded;
  std::vector<Series> series;
  const auto record = [&](const Symbol& input, const std::string& name) {
    const auto count = counts.find(name);
    if (count == counts.end()) return;
    recorded.push_back({&input, static_cast<std::uint32_t>(series.size()), 0});
    series.push_back({name, 0, {static_cast<double>(count->second)}});
  };
  const std::vector<EventUse> events = context.events.events_of(symbol);
  for (const EventUse event : events) {
    const std::string name(context.units.stock_name_of(*event.counter));
    if (event.mode == Accumulation::None) {
      record(*event.counter, name);
    } else {
      const Source& formula = context.formulas.emplace_back(make_source({}, describe(event)));
      record(context.scope.add_formula(formula),
             fmt::format("accumulate({},{})", name, name_of(event.mode)));
    }
  }
  if (events.empty() || recorded.size() < events.size()) return std::nullopt;
  for (const Symbol* part : closure_of(symbol)) {
    if (part->kind == SymbolKind::Constant && is_dispatch_value(part->name)) {
      record(*part, std::string(part->name));
    }
  }
  std::optional<Recipe> recipe =
      SumSolver(context, recorded, ClockRule::MeanForMaximum).solve(symbol);
  if (!recipe) return std::nullopt;
  recipe->needs_divisors = true;
  std::vector<double> scratch;
  const double value = value_of(*recipe, series, 0, scratch);
  if (std::isnan(value) || is_mostly_noise(*recipe, series, value)) return std::nullopt;
  return value;
}

// The formula once more, with the constants and the dimensions of the kernel's GPU.
std::optional<double> value_with_its_gpu(const MeasuredKernel& kernel, const Symbol& symbol,
                                         const ArchitectureContext& original) {
  Target target = original.target;
  target.gpus = {gpu_of(kernel)};
  const std::vector<const Document*>& documents = original.definitions.documents();
  ArchitectureContext context(target, kernel.architecture,
                              documents.size() > target.extras.size() ? documents.back() : nullptr);
  const DefinitionKind kind = symbol.is_metric ? DefinitionKind::Metric : DefinitionKind::Counter;
  const bool is_named = symbol.source == nullptr || symbol.site.document != nullptr;
  const Symbol& same = is_named ? *context.scope.resolve_for_metric(symbol.name)
                                : context.scope.add_formula(*symbol.source, kind);
  const ShapeInfo shape = context.shapes.shape_of(same);
  if (!shape.known || (shape.miscomputed && !same.is_metric)) return std::nullopt;
  try {
    const auto value = value_on(kernel, same, context);
    // Passes differ, so a part may come out larger than its whole.
    const Measure& measure = context.units.measure_of(same);
    if (measure.share == Measure::Share::OfTime &&
        value > 1.01 * measure.full.high * shape.shape.records) {
      return std::nullopt;
    }
    return value;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

std::vector<Example> examples_for(const Symbol& symbol, ArchitectureContext& context) {
  std::vector<Example> examples;
  for (const MeasuredKernel& kernel : measured_kernels) {
    if (kernel.architecture != context.scope.architecture()) continue;
    if (const auto value = value_with_its_gpu(kernel, symbol, context)) {
      examples.push_back({kernel.kernel, kernel.gpu, *value});
    }
  }
  return examples;
}

std::string describe(const Example& example, const Derivation& derivation) {
  const std::string& unit = derivation.meaning.unit;
  std::string value = figure_text(example.value);
  if (unit == "percent") value += "%";
  if (unit == "bytes") value = bytes_in_words(example.value);
  if (unit == "KiB") value += fmt::format(" KiB ({})", bytes_in_words(1024 * example.value));
  const bool is_summed = derivation.shape && derivation.shape->records > 1;
  return fmt::format("{}{} on {} ({})", value, is_summed ? " in all" : "", example.kernel,
                     example.gpu);
}

}  // namespace countercheck
