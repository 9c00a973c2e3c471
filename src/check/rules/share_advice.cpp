#include "check/rules/share_advice.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/rules/offers.hpp"
#include "check/rules/wording.hpp"

namespace countercheck {
namespace {

// The mean of a block's records is a little low, since some stand for no compute unit.
constexpr double most_error = 0.2;

// How far a formula's value at full load is from the whole, as a logarithm. NaN if it is no share.
double error_of(const std::string& text, Scope& scope, UnitInference& units, Measure::Share kind) {
  const Expression formula = parse_expression(text);
  Symbol symbol;
  symbol.formula = &formula;
  for (const Node& node : formula.nodes) {
    Symbol* operand =
        refers_to_counter(node.kind) ? scope.find_for_metric(slice(text, node.name)) : nullptr;
    if (operand != nullptr) scope.link(*operand);
    symbol.operands.push_back(operand);
  }
  if (!formula.complete) return NAN;
  const FormulaUnits inferred = units.infer(symbol);
  const Measure& value = inferred.nodes.back();
  if (value.share != kind || !inferred.faults.empty()) return NAN;
  return std::abs(std::log(percent_at_full_load(value, value.hundreds > 0 ? 100 : 1, 1) / 100));
}

bool is_factor_of_scope(const Measure& value, const Node& node) {
  return value.is_number && (value.hundreds == 0 || node.kind != NodeKind::Number);
}

// The slips that people make, undone: another reduction, or a factor too many or too few. Those
// that change least come first.
std::vector<std::string> small_changes(const Symbol& symbol, const std::vector<Measure>& nodes,
                                       std::uint32_t faulty, UnitInference& units) {
  const Expression& formula = *symbol.formula;
  std::vector<std::string> texts;
  const auto add = [&](const std::vector<Edit>& edits) {
    if (!edits.empty()) texts.push_back(edited(formula.text, formula.nodes.back().span, edits));
  };
  std::vector<Edit> totals;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Node& node = formula.nodes[i];
    if (node.reduction == Reduction::Average && !is_clock(nodes[i].time)) {
      totals.push_back({node.word, "sum"});
    }
    const bool scales = node.kind == NodeKind::Multiply || node.kind == NodeKind::Divide;
    if (scales && is_factor_of_scope(nodes[node.right], formula.nodes[node.right])) {
      add({{{formula.nodes[node.left].outer.end, node.span.end}, ""}});
    }
    if (node.kind == NodeKind::Number && (nodes[i].hundreds > 0 || nodes[i].scale == 1)) {
      for (const char* factor : {"100", "400"}) add({{node.span, factor}});
    }
  }
  add(totals);
  const Measure& share = nodes[faulty];
  const Node& part = formula.nodes[faulty];
  if (adds_or_subtracts(part.kind)) return texts;
  for (const char* factor : {"100*", "1024*"}) add({{{part.span.begin, part.span.begin}, factor}});
  if (share.share != Measure::Share::OfTime) return texts;
  const auto divide = [&](const char* divisor) {
    add({{{part.span.end, part.span.end}, divisor}});
  };
  // Over any other time than a clock's, a number of units would hide that the two do not belong
  // together.
  if (share.divisor != nullptr && is_clock(units.measure_of(*share.divisor).time)) {
    for (const char* divisor : {"/CU_NUM", "/SIMD_NUM", "/(CU_NUM*max_waves_per_simd)",
                                "/(SIMD_NUM*max_waves_per_simd)"}) {
      divide(divisor);
    }
  }
  if (share.time.most == Population::Lane) divide("/MAX_WAVE_SIZE");
  if (share.time.most == Population::Simd) divide("/4");
  if (share.time.most == Population::Wave) divide("/max_waves_per_simd");
  return texts;
}

// The usual share of one counter of time: of the waves' lifetime, or else of the elapsed cycles.
std::string usual_share_of(const Symbol& counter, const Measure& time) {
  const std::string total = fmt::format("{:g}*reduce({},sum)", 100 / time.scale, counter.name);
  constexpr const char* clock = "reduce(GRBM_GUI_ACTIVE,max)";
  switch (time.time.most) {
    case Population::Wave:
      if (counter.name == "SQ_WAVE_CYCLES") {
        return fmt::format("{}/({}*SIMD_NUM*max_waves_per_simd)", total, clock);
      }
      return fmt::format("100*reduce({},sum)/reduce(SQ_WAVE_CYCLES,sum)", counter.name);
    case Population::Simd:
      return fmt::format("{}/({}*SIMD_NUM)", total, clock);
    case Population::ComputeUnit:
    case Population::InstancePerCu:
      return fmt::format("{}/({}*CU_NUM)", total, clock);
    default:
      return fmt::format("100*reduce({},avr)/{}", counter.name, clock);
  }
}

// A stock percentage of the same counter that has no fault, with the same divisor if one has that.
const Symbol* find_built_in(ArchitectureCheck& check, const Measure& share, UnitInference& units) {
  std::vector<std::string_view> names = check.scope.metric_names();
  for (const TableRow* row : check.scope.table().rows_for(check.scope.architecture())) {
    if (contains(row->expression, share.counter->name) && contains(row->expression, "/")) {
      names.push_back(row->name);
    }
  }
  const Symbol* best = nullptr;
  for (const auto name : names) {
    const Symbol* other = check.scope.resolve_for_metric(name);
    if (other == nullptr || other->source != nullptr || !other->resolved) continue;
    const Measure& value = units.measure_of(*other);
    const bool is_usual = share.share == Measure::Share::OfTime && !share.has_ceiling;
    if (value.counter != share.counter || value.hundreds != 1 || value.share != share.share ||
        (value.divisor != share.divisor && !is_usual) || !units.faults_of(*other).empty()) {
      continue;
    }
    if (best == nullptr || (best->is_metric && !other->is_metric)) best = other;
  }
  return best;
}

bool is_plain_quotient(const Expression& formula) {
  return std::none_of(formula.nodes.begin(), formula.nodes.end(), [](const Node& node) {
    return node.kind == NodeKind::Subtract || !node.axes.empty();
  });
}

}  // namespace

bool is_whole_share_of_time(const std::string& formula, Scope& scope, UnitInference& units) {
  return error_of(formula, scope, units, Measure::Share::OfTime) < most_error;
}

bool lacks_lifetime_of_waves(const Measure& share, UnitInference& units) {
  if (share.share != Measure::Share::OfTime || share.counter == nullptr ||
      share.divisor == nullptr) {
    return false;
  }
  return share.time.least == Population::Wave && share.counter->name != "SQ_WAVE_CYCLES" &&
         units.measure_of(*share.divisor).time.most != Population::Wave;
}

void advise_on_share(ArchitectureCheck& check, const Symbol& symbol,
                     const std::vector<Measure>& nodes, std::uint32_t node, UnitInference& units,
                     Finding& finding) {
  if (!may_advise(check.file) || !symbol.resolved || symbol.expression.size() > longest_rewritten) {
    return;
  }
  const Measure& share = nodes[node];
  const std::size_t events = check.facts.events.events_of(symbol).size();
  if (share.counter == nullptr || events < 2) return;
  // Only of one time over another is it plain what share is meant.
  const bool is_plain = is_plain_quotient(*symbol.formula);
  const bool has_usual = is_plain && events == 2 && share.share == Measure::Share::OfTime;
  const bool lacks_lifetime = lacks_lifetime_of_waves(share, units);
  std::vector<std::string> texts;
  if (!lacks_lifetime) texts = small_changes(symbol, nodes, node, units);
  if (has_usual && (share.has_ceiling || lacks_lifetime)) {
    texts.push_back(usual_share_of(*share.counter, units.measure_of(*share.counter)));
  }
  std::multimap<long, std::string> by_error;  // In whole percent, so that rounding decides nothing.
  for (const std::string& text : texts) {
    const double error = error_of(text, check.scope, units, share.share);
    if (error < most_error) by_error.emplace(std::lround(error * 100), as_one_line(text));
  }
  for (const auto& [error, text] : by_error) {
    if (offer(check, symbol, finding, "write ", {symbol.formula->nodes.back().span, text},
              Change::OtherValues)) {
      break;
    }
  }
  const Symbol* built_in =
      is_plain && check.file.may_name_built_ins() ? find_built_in(check, share, units) : nullptr;
  if (built_in != nullptr && !contains(symbol.expression, built_in->name)) {
    finding.help += fmt::format("; or use the built-in {} {}",
                                built_in->is_metric ? "metric" : "counter", built_in->name);
  }
}

}  // namespace countercheck
