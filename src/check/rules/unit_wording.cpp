#include "check/rules/unit_wording.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "base/number_text.hpp"
#include "base/text.hpp"
#include "check/rules/offers.hpp"
#include "check/rules/share_advice.hpp"
#include "check/rules/wording.hpp"
#include "model/analysis/unit_names.hpp"
#include "model/catalog/stand_ins.hpp"

namespace countercheck {
namespace {

std::string units_in_words(Population population) {
  if (population == Population::Wave) return "all waves";
  if (population == Population::Lane) return "all threads of a wave, in all SIMDs";
  if (population == Population::Simd) return "all SIMDs";
  return "all compute units";
}

class UnitWording {
 public:
  UnitWording(ArchitectureCheck& check, const Symbol& symbol, const UnitFault& fault,
              UnitInference& units, Finding& finding)
      : check_(check), symbol_(symbol), fault_(fault), units_(units), out_(finding) {}

  void unlike_units() {
    const Measure& left = nodes_[node_.left];
    const Measure& right = nodes_[node_.right];
    out_.message = fmt::format(
        node_.kind == NodeKind::Add ? "this adds {1} to {0}" : "this subtracts {1} from {0}",
        unit_in_words(left), unit_in_words(right));
    if (left.powers != right.powers) {
      out_.message += ", so the result has no meaning";
      out_.help = "make them two counters, or bring them to one unit first";
      const auto& requests = is_of(left, BaseUnit::Requests) ? left.requests : right.requests;
      if ((is_of(left, BaseUnit::Bytes) || is_of(right, BaseUnit::Bytes)) && !requests.empty()) {
        name_metric(*requests.front().kind);
      }
      return;
    }
    const bool is_left_coarse = std::abs(left.scale) < std::abs(right.scale);
    const double factor =
        std::abs(is_left_coarse ? right.scale / left.scale : left.scale / right.scale);
    const double shown = is_ratio(left) ? 100 : factor;
    out_.message += fmt::format(", so the {} side counts {} times too little",
                                is_left_coarse ? "left" : "right", figure_text(shown));
    out_.help = fmt::format("multiply that side by {:.10g}", shown);
    const Node& coarse = formula_.nodes[is_left_coarse ? node_.left : node_.right];
    const bool needs_brackets = coarse.outer == coarse.span && adds_or_subtracts(coarse.kind);
    const std::string side = as_one_line(slice(formula_.text, coarse.outer));
    // The time of waves and that of compute units do not compare, in whatever unit.
    if (left.time == right.time) {
      offers({coarse.outer,
              fmt::format("{:.10g}*{}", shown, needs_brackets ? "(" + side + ")" : side)});
    } else {
      out_.help = "the two also add up the time of different units: make them two counters";
    }
  }

  void unlike_scopes() {
    const Measure& left = nodes_[node_.left];
    const Measure& right = nodes_[node_.right];
    const double times = std::max(left.full.low / right.full.high, right.full.low / left.full.high);
    out_.message_names_gpu = true;
    if (is_clock(left.time) && !is_clock(right.time)) {
      out_.message = fmt::format(
          "this subtracts the time of many units from one clock, and that can be {} times as much "
          "on {}",
          figure_text(times), gpu());
      out_.help = "subtract their mean, or multiply the clock by their number";
    } else {
      out_.message = fmt::format(
          "this {} a mean and a total, so the mean counts {} times too little on {}",
          node_.kind == NodeKind::Add ? "adds" : "subtracts", figure_text(times), gpu());
      offer_totals();
    }
  }

  void not_as_stated() {
    const Measure& value = nodes_.back();
    const double factor = fault_.figure;
    out_.message = fmt::format("the unit is {}, but the formula gives {}", quote(symbol_.unit),
                               unit_in_words(value));
    if (factor == 0) {
      out_.help = "multiply the requests by their size";
      if (!value.requests.empty()) name_metric(*value.requests.front().kind);
      return;
    }
    out_.message +=
        fmt::format(", so the value is {} times too {}", figure_text(std::max(factor, 1 / factor)),
                    factor > 1 ? "low" : "high");
    const std::string step =
        fmt::format("{}{:.10g}", factor > 1 ? "*" : "/", std::max(factor, 1 / factor));
    out_.help = "correct the unit, or the formula by " + step;
    const std::string whole = as_one_line(slice(formula_.text, node_.span));
    const bool is_sum = adds_or_subtracts(node_.kind);
    offers({node_.span, (is_sum ? "(" + whole + ")" : whole) + step});
  }

  void plain_level() {
    const Symbol& level = *nodes_[fault_.node].counter;
    out_.message = fmt::format(
        "{} is a level: without accumulate it is not added up over time, so the quotient is no "
        "latency and no mean",
        quote(level.name));
    out_.help = "take it through accumulate, in the mode HIGH_RES";
    std::vector<Edit> edits;
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
      const Symbol* operand = symbol_.operands[i];
      if (operand == nullptr || !is_measured(*operand)) continue;
      const Span span = formula_.nodes[i].span;
      std::string text = nodes_[i].is_level ? fmt::format("accumulate({},HIGH_RES)", operand->name)
                                            : as_one_line(slice(formula_.text, span));
      // A quotient for each instance would be the next finding.
      if (!is_under_reduce(formula_, i)) {
        text = fmt::format("reduce({},{})", text, is_clock(nodes_[i].time) ? "max" : "sum");
      }
      edits.push_back({span, std::move(text)});
    }
    const Block* block = find_block(check_.hardware, level.block);
    if (block != nullptr && !block->accumulates) {
      out_.help = "this GPU cannot accumulate, so no formula gives that value";
    } else if (!edits.empty()) {
      const Span whole = formula_.nodes.back().span;
      offers({whole, as_one_line(edited(formula_.text, whole, edits))});
    }
  }

  void misscaled_share() {
    const Measure& share = nodes_[fault_.node];
    const std::string percent = figure_text(fault_.figure);
    const bool is_high = fault_.figure > 100;
    out_.message_names_gpu = true;
    const std::string times = figure_text(is_high ? fault_.figure / 100 : 100 / fault_.figure);
    if (share.excess != 1 && (share.share == Measure::Share::None || share.hundreds == 0)) {
      out_.message =
          fmt::format(is_high ? "this divides a total by a mean, so it is {} times too high on {}"
                              : "this divides a mean by a total, so it is {} times too low on {}",
                      times, gpu());
      return offer_totals();
    }
    if (share.share == Measure::Share::OfCounts) {
      out_.message = fmt::format(
          "this share is {} times too {} on {}: where its two counts are equal, it gives {}%",
          times, is_high ? "high" : "low", gpu(), percent);
      out_.help =
          "bring both counts to one unit, reduce them in the same way, and divide by nothing else";
    } else {
      out_.message = fmt::format(is_high ? "this share of time can reach {}% on {}"
                                         : "this share of time cannot pass {}% on {}",
                                 percent, gpu());
      if (is_high && share.full.high > share.full.low) out_.message += ", or more";
      out_.help = "divide by as many units as the time above the line adds up";
      if (share.time.most > Population::InstancePerCu && share.time.least == share.time.most) {
        const bool is_in_fours = units_.measure_of(*share.counter).scale < 1;
        out_.notes.push_back(fmt::format("{} adds up the time of {}{}", quote(share.counter->name),
                                         units_in_words(share.time.most),
                                         is_in_fours ? ", in units of 4 cycles" : ""));
      }
    }
    advise_on_share(check_, symbol_, nodes_, fault_.node, units_, out_);
  }

  void wrong_request_size() {
    const RequestKind& kind = *fault_.request.kind;
    const double size = fault_.request.bytes;
    const double counted = fault_.figure;
    const std::vector<RequestSize> sizes = all_sizes_of(kind, check_.scope.architecture());
    out_.message = "on ";
    const std::string which =
        sizes.size() > 1 ? fmt::format("the {}-byte {}", size, kind.requests)
                         : fmt::format("{}, which have {},", kind.requests, describe_sizes(kind));
    out_.message_after_architectures =
        counted == 0 ? fmt::format(", this leaves out {}, so it can read 0", which)
        : counted < 0
            ? fmt::format(", this subtracts {}, so it can be negative", which)
            : fmt::format(", this counts {} as {:.6g} bytes each, so it can be {}% of the truth",
                          which, counted, figure_text(100 * counted / size));
    out_.help = sizes.size() > 1 ? "give each size of request its own factor"
                                 : fmt::format("multiply them by {}", size);
    if (sizes.size() > 1 && counted == sizes.back().bytes) {
      out_.notes.push_back(fmt::format(
          "it is right only while nearly all of them have {} bytes, as in a stream", counted));
    }
    const Definition* definition = symbol_.site.definition;
    if (definition != nullptr && definition->architectures.size() > 1) {
      out_.help += ", in a definition for just the GPUs with these sizes";
    }
    if (!offers_right_bytes(kind, sizes.size() > 1)) name_metric(kind);
  }

 private:
  std::string gpu() const { return truncated(units_.gpu().name); }

  bool offers(const Edit& edit) {
    return offer(check_, symbol_, out_, "write ", edit, Change::OtherValues);
  }

  void offer_totals() {
    out_.help = "reduce both sides by sum, or both by avr";
    std::vector<Edit> edits;
    for (const Node& node : formula_.nodes) {
      if (node.reduction == Reduction::Average) edits.push_back({node.word, "sum"});
    }
    if (edits.size() == 1) offers(edits.front());
  }

  static std::string unit_in_words(const Measure& value) {
    const std::string unit = describe_unit(value);
    return unit == "percent" ? "a percentage" : unit == "ratio" || unit.empty() ? "a ratio" : unit;
  }

  const Symbol* metric_for(const RequestKind& kind) {
    return kind.metric.empty() || !check_.file.may_name_built_ins()
               ? nullptr
               : check_.scope.resolve_for_metric(kind.metric);
  }

  // The widest part that is just these requests in bytes becomes the standard metric's formula; a
  // single size takes the place of its number.
  bool offers_right_bytes(const RequestKind& kind, bool has_several_sizes) {
    const auto is_of_kind = [&](const RequestWeight& one) {
      return one.kind->requests == kind.requests;
    };
    const Symbol* metric = has_several_sizes ? metric_for(kind) : nullptr;
    for (std::size_t i = nodes_.size(); i-- > 0;) {
      const Measure& part = nodes_[i];
      const Node& node = formula_.nodes[i];
      if (!is_of(part, BaseUnit::Bytes) || part.requests.empty() ||
          !std::all_of(part.requests.begin(), part.requests.end(), is_of_kind)) {
        continue;
      }
      const Node& number = formula_.nodes[nodes_[node.left].is_number ? node.left : node.right];
      if (node.kind == NodeKind::Multiply && number.kind == NodeKind::Number &&
          part.requests.size() == 1 &&
          offers({number.span, std::to_string(part.requests.front().bytes)})) {
        return true;
      }
      const bool has_all =
          part.covers == Instances::Total && part.scale == 1 && part.requests.size() > 1;
      if (has_all && metric != nullptr && metric->resolved && metric->source == nullptr) {
        const std::string right(symbol_.is_metric ? metric->name : metric->expression);
        const bool is_bare =
            symbol_.is_metric || i + 1 == nodes_.size() || !(node.outer == node.span);
        if (offers({node.span, is_bare ? right : "(" + right + ")"})) return true;
      }
    }
    return false;
  }

  void name_metric(const RequestKind& kind) {
    const Symbol* metric = metric_for(kind);
    if (metric == nullptr || !metric->resolved) return;
    out_.help += fmt::format("; the metric {} has the bytes", kind.metric);
    for (const StandIn& other :
         stand_ins_on(check_.scope.architecture(), check_.file.target.release)) {
      if (other.metric != kind.metric || check_.scope.find(other.counter) == nullptr) continue;
      out_.help += fmt::format(", and {} the KiB", other.counter);
      return;
    }
  }

  ArchitectureCheck& check_;
  const Symbol& symbol_;
  const UnitFault& fault_;
  UnitInference& units_;
  Finding& out_;
  const Expression& formula_ = *symbol_.formula;
  const Node& node_ = formula_.nodes[fault_.node];
  const std::vector<Measure> nodes_ = units_.infer(symbol_).nodes;
};

Rule rule_of(UnitFaultKind kind) {
  if (kind == UnitFaultKind::PlainLevel) return Rule::MissingAccumulate;
  if (kind == UnitFaultKind::MisscaledShare) return Rule::MisscaledShare;
  return kind == UnitFaultKind::WrongRequestSize ? Rule::WrongRequestSize : Rule::MixedUnits;
}

}  // namespace

Finding finding_on_units(ArchitectureCheck& check, const Symbol& symbol, const UnitFault& fault,
                         UnitInference& units) {
  Finding finding =
      check.in_formula(rule_of(fault.kind), symbol, symbol.formula->nodes[fault.node].span);
  UnitWording wording(check, symbol, fault, units, finding);
  switch (fault.kind) {
    case UnitFaultKind::UnlikeUnits:
      wording.unlike_units();
      break;
    case UnitFaultKind::UnlikeScopes:
      wording.unlike_scopes();
      break;
    case UnitFaultKind::NotAsStated:
      wording.not_as_stated();
      break;
    case UnitFaultKind::PlainLevel:
      wording.plain_level();
      break;
    case UnitFaultKind::MisscaledShare:
      wording.misscaled_share();
      break;
    case UnitFaultKind::WrongRequestSize:
      wording.wrong_request_size();
      break;
  }
  return finding;
}

}  // namespace countercheck
