#include "model/analysis/unit_inference.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "model/analysis/events.hpp"
#include "model/catalog/meanings.hpp"
#include "model/catalog/standard_metrics.hpp"
#include "model/expression/numbers.hpp"

namespace countercheck {
namespace {

constexpr double not_known = std::numeric_limits<double>::quiet_NaN();

Measure measure_in(const NamedUnit& unit) {
  Measure measure;
  measure.powers = powers_of(unit.base);
  measure.scale = 1 / unit.size;
  measure.named = &unit;
  return measure;
}

bool is_one_unit_in_a_record(Population population) {
  return population >= Population::Clock && population <= Population::InstancePerCu;
}

Quantity quantity_of_event(const Measure& event, std::string_view unit) {
  if (is_clock(event.time)) return Quantity::Clock;
  if (is_one_unit_in_a_record(event.time.most)) return Quantity::Busy;
  return unit.empty() || is_unit_of_level(unit) || is_of(event, BaseUnit::Cycles) ? Quantity::Amount
                                                                                  : Quantity::Count;
}

double records_of(const ShapeInfo& value) {
  return value.known && has_known_count(value.shape) ? value.shape.records : not_known;
}

// The table's word for a stock formula holds where its operands' units are not known.
void take_stated_unit(Measure& measure, std::string_view unit) {
  const NamedUnit* named = find_unit(unit);
  const Quantity quantity = measure.quantity;
  if (named == nullptr || !is_measure(quantity)) return;
  measure = measure_in(*named);
  measure.quantity = quantity;
}

}  // namespace

std::string_view UnitInference::stock_name_of(const Symbol& symbol) {
  if (symbol.source == nullptr) return symbol.name;
  if (symbol.kind != SymbolKind::Hardware) return {};
  const FirstNames::Name first = first_names_.of_event(symbol);
  if (first.symbol == nullptr) return first.text;
  return starts_with(symbol.name, symbol.block) ? symbol.name : "";
}

double UnitInference::property(std::string_view name) const {
  const auto value = find_property(gpu(), name);
  return value ? static_cast<double>(*value) : not_known;
}

Range UnitInference::size_of(Population population, double records) const {
  const double simds = property("simd_count");
  double size = not_known;
  switch (population) {
    case Population::Unknown:
      break;
    case Population::Clock:
    case Population::Instance:
      size = records;
      break;
    case Population::SomeClocks:
    case Population::SomeInstances:
      return {1, records};
    case Population::InstancePerCu:
    case Population::ComputeUnit:
      size = simds / property("simd_per_cu");
      break;
    case Population::Simd:
      size = simds;
      break;
    case Population::Lane:
      size = simds * property("wave_front_size");
      break;
    case Population::Wave:
      size = simds * property("max_waves_per_simd");
      break;
  }
  return {size, size};
}

Measure UnitInference::measure_of_event(const Symbol& symbol, Accumulation mode) {
  const std::string& architecture = scope_.architecture();
  const std::string_view name = stock_name_of(symbol);
  const std::string unit = meaning_of_name(name, architecture).unit;
  mode = use_of(symbol, mode).mode;
  Measure event;
  if (mode == Accumulation::None) {
    if (const NamedUnit* named = find_unit(unit)) event = measure_in(*named);
    if (is_of(event, BaseUnit::Cycles)) event.time = time_scope_of(name, architecture);
    // Some blocks add up their levels themselves, and only SQ can accumulate.
    event.is_level = is_unit_of_level(unit) && symbol.block == "SQ";
  } else if (is_unit_of_level(unit) && mode == Accumulation::HighResolution) {
    event = measure_in(*find_unit("cycles"));
    if (starts_with(unit, "waves")) event.time = time_scope_of("SQ_WAVE_CYCLES", architecture);
  }
  event.quantity = mode == Accumulation::None ? quantity_of_event(event, unit) : Quantity::Amount;
  event.counter = &symbol;
  const RequestKind* kind =
      is_of(event, BaseUnit::Requests) ? find_request_kind(name, architecture) : nullptr;
  for (const RequestSize size : kind != nullptr ? sizes_of(*kind) : std::vector<RequestSize>()) {
    event.requests.push_back({kind, name, size.bytes, 1});
  }
  // Values that are given may be those of any part of a GPU.
  const double records = records_of(shapes_.shape_of(symbol));
  if (symbol.kind != SymbolKind::Hardware || !event.powers || std::isnan(records)) return event;
  event.instances = static_cast<std::uint32_t>(records);
  Range total{1, 1};
  if (is_of(event, BaseUnit::Cycles)) {
    total = {size_of(event.time.least, records).low, size_of(event.time.most, records).high};
  }
  const Range each = total / Range{records, records};
  const bool has_whole_units = is_one_unit_in_a_record(event.time.most);
  event.filled = has_whole_units ? each : Range{1, 1};
  event.full = (has_whole_units ? Range{1, 1} : each) * Range{event.scale, event.scale};
  return event;
}

Measure UnitInference::measure_of_constant(const Symbol& symbol) const {
  if (!is_dispatch_value(symbol.name)) {
    const bool counts_units = is_one_of(
        symbol.name, {"simd_count", "simd_per_cu", "array_count", "simd_arrays_per_engine",
                      "cu_per_simd_array", "max_waves_per_simd", "num_xcc"});
    return measure_of_number(property(symbol.name), counts_units);
  }
  const bool is_duration = symbol.name == duration_name;
  // The threads of one workgroup would make the grid's threads a ratio, and not workgroups.
  Measure measure = symbol.name == "workgroup_size"
                        ? Measure()
                        : measure_in(*find_unit(is_duration ? "ns" : "threads"));
  measure.quantity = is_duration ? Quantity::Clock : Quantity::Fixed;
  return measure;
}

FormulaUnits UnitInference::infer(const Symbol& symbol) {
  const Expression& formula = *symbol.formula;
  const std::vector<ShapeInfo> shapes = shapes_.infer(symbol).nodes;
  const double wave_width = property("wave_front_size");
  FormulaUnits units;
  std::vector<Measure>& nodes = units.nodes;
  nodes.reserve(formula.nodes.size());
  for (std::size_t i = 0; i < formula.nodes.size(); ++i) {
    const Node& node = formula.nodes[i];
    const Symbol* operand = symbol.operands[i];
    Measure value;
    if (node.kind == NodeKind::Number) {
      value = measure_of_number(plain_value(slice(formula.text, node.span)));
    } else if (adds_or_subtracts(node.kind)) {
      value = measure_of_sum(nodes[node.left], nodes[node.right], node.kind);
    } else if (is_binary(node.kind)) {
      value = measure_of_product(nodes[node.left], nodes[node.right], node.kind, wave_width);
    } else if (node.kind == NodeKind::Reduce) {
      value = measure_of_reduce(nodes[node.left], node,
                                records_of(shapes[node.left]) / records_of(shapes[i]));
    } else if (node.kind == NodeKind::Select) {
      value = nodes[node.left];
      value.covers = Instances::Some;
    } else if (operand != nullptr &&
               (node.kind == NodeKind::Name || node.accumulation == Accumulation::None)) {
      value = measure_of(*operand);
    } else if (operand != nullptr && is_measured(*operand) && node.accumulation) {
      value = measure_of_event(*operand, *node.accumulation);
    }
    // What the profiler pairs wrongly, or not at all, has its own finding.
    if (!shapes[i].known) value.full = {};
    nodes.push_back(std::move(value));
  }
  units.faults =
      find_unit_faults(symbol, nodes, shapes.back().shape.records, scope_.architecture());
  return units;
}

std::vector<Quantity> UnitInference::quantities_in(const Symbol& symbol) {
  std::vector<Quantity> quantities;
  for (const Measure& node : infer(symbol).nodes) quantities.push_back(node.quantity);
  return quantities;
}

void UnitInference::work_out(const Symbol& symbol, Result& result) {
  if (symbol.kind == SymbolKind::Constant) result.measure = measure_of_constant(symbol);
  if (is_measured(symbol)) result.measure = measure_of_event(symbol, Accumulation::None);
  if (symbol.kind != SymbolKind::Derived || !symbol.formula->complete) return;
  FormulaUnits units = infer(symbol);
  result.measure = std::move(units.nodes.back());
  result.faults = std::move(units.faults);
  if (symbol.source != nullptr) return;
  result.measure.is_stock = true;
  // Stock bytes are right, or have an erratum.
  if (!is_of(result.measure, BaseUnit::Requests)) result.measure.requests.clear();
  if (!has_plain_unit(result.measure) && !result.measure.is_number) {
    take_stated_unit(
        result.measure,
        symbol.is_metric ? symbol.unit : meaning_of_name(symbol.name, scope_.architecture()).unit);
  }
}

// Operands first, and without recursion, since a chain of counters may be very long.
const UnitInference::Result& UnitInference::result_for(const Symbol& root) {
  if (results_.size() < scope_.size()) results_.resize(scope_.size());
  if (std::exchange(results_[root.index].is_started, true)) return results_[root.index];
  std::vector<std::pair<const Symbol*, std::size_t>> path{{&root, 0}};
  while (!path.empty()) {
    const Symbol& symbol = *path.back().first;
    if (path.back().second == symbol.operands.size()) {
      work_out(symbol, results_[symbol.index]);
      path.pop_back();
      continue;
    }
    const Symbol* operand = symbol.operands[path.back().second++];
    if (operand != nullptr && !std::exchange(results_[operand->index].is_started, true)) {
      path.emplace_back(operand, 0);
    }
  }
  return results_[root.index];
}

}  // namespace countercheck
