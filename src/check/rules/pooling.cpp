// Turns a formula over instances into one over the whole GPU. Each kind of quantity has its way:
//
//   1-TCC_MISS/TCC_REQ               1-reduce(TCC_MISS,sum)/reduce(TCC_REQ,sum)
//   100*TA_TA_BUSY/GRBM_GUI_ACTIVE   100*reduce(TA_TA_BUSY,avr)/reduce(GRBM_GUI_ACTIVE,max)
//   SQ_WAVES/GRBM_GUI_ACTIVE         reduce(SQ_WAVES,sum)/reduce(GRBM_GUI_ACTIVE,max)
//   TCC_HIT_sum+TCC_MISS             TCC_HIT_sum+reduce(TCC_MISS,sum)
#include "check/rules/pooling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "check/rules/wording.hpp"
#include "model/analysis/hand_scaling.hpp"

namespace countercheck {
namespace {

/// An operand of the arithmetic: a counter or a call, or a part that is one value on every GPU.
struct Leaf {
  std::uint32_t node;
  bool is_reduced;  // It needs no reduce.
};

class Pooling {
 public:
  Pooling(const FaultyFormula& faulty, std::uint32_t root)
      : faulty_(faulty),
        formula_(*faulty.symbol.formula),
        root_(root),
        quantities_(faulty.units.quantities_in(faulty.symbol)),
        scaling_(hand_scaling_of(formula_, quantities_)) {}

  std::optional<std::string> run() {
    if (quantities_[root_] == Quantity::Other || scaling_.may_divide_by_instances()) {
      return std::nullopt;
    }
    find_leaves();
    for (const Leaf& leaf : leaves_) {
      if (!survey(leaf)) return std::nullopt;
    }
    if (compares_total_with_its_parts()) return std::nullopt;
    std::vector<Edit> edits;
    for (const Leaf& leaf : leaves_) {
      if (leaf.is_reduced) continue;
      const std::string_view operation = operation_for(quantities_[leaf.node]);
      if (operation.empty()) return std::nullopt;
      const Node& node = formula_.nodes[leaf.node];
      const bool is_partial = node.kind == NodeKind::Reduce;
      if (is_partial && text(node.word) != operation) return std::nullopt;
      const Span operand = is_partial ? formula_.nodes[node.left].span : node.span;
      edits.push_back({node.span, fmt::format("reduce({},{})", text(operand), operation)});
    }
    return edited(formula_.text, formula_.nodes[root_].span, edits);
  }

 private:
  std::string_view text(Span span) const { return slice(formula_.text, span); }
  const ShapeInfo& shape(std::uint32_t node) const { return faulty_.shapes.nodes[node]; }

  void find_leaves() {
    // A hardware counter with one record here may have several on another architecture.
    std::vector<bool> is_reduced(formula_.nodes.size());
    for (std::uint32_t i = 0; i <= root_; ++i) {
      const Node& node = formula_.nodes[i];
      const Symbol* operand = faulty_.symbol.operands[i];
      is_reduced[i] = is_binary(node.kind) ? is_reduced[node.left] && is_reduced[node.right]
                                           : shape(i).known && shape(i).shape.records == 1 &&
                                                 rank_of(shape(i).declared) <= 1 &&
                                                 (operand == nullptr || !is_measured(*operand));
    }
    for (std::vector<std::uint32_t> pending{root_}; !pending.empty();) {
      const std::uint32_t index = pending.back();
      pending.pop_back();
      const Node& node = formula_.nodes[index];
      if (is_binary(node.kind) && !is_reduced[index]) {
        pending.insert(pending.end(), {node.right, node.left});
      } else {
        leaves_.push_back({index, is_reduced[index]});
      }
    }
  }

  // False for a leaf that shows that the instances are meant one by one, such as a maximum.
  bool survey(const Leaf& leaf) {
    const Quantity quantity = quantities_[leaf.node];
    const ShapeInfo& value = shape(leaf.node);
    has_clock_ |= quantity == Quantity::Clock;
    if (!leaf.is_reduced) {
      if (value.shape.records > 1 || quantity != Quantity::Clock) {
        record_counts_.insert(value.shape.records);
      }
      has_counts_ |= quantity == Quantity::Count || quantity == Quantity::Amount;
      add_events(leaf.node, events_of_arrays_);
      return value.known && quantity != Quantity::Fixed;
    }
    if (scaling_.multipliers.count(value.summed) > 0) {
      return false;  // As in TCC_REQ_sum-128*TCC_HIT.
    }
    if (value.summed > 0) add_events(leaf.node, events_of_totals_);
    return value.summed > 0 || !is_measure(quantity) || quantity == Quantity::Clock;
  }

  void add_events(std::uint32_t index, std::set<const Symbol*>& events) const {
    const Span span = formula_.nodes[index].span;
    for (std::uint32_t i = 0; i <= index; ++i) {
      const Symbol* operand = faulty_.symbol.operands[i];
      if (operand == nullptr || formula_.nodes[i].span.begin < span.begin) continue;
      for (const Symbol* part : closure_of(*operand)) {
        if (is_measured(*part)) events.insert(part);
      }
    }
  }

  // TCC_HIT_sum-TCC_HIT is no forgotten "_sum".
  bool compares_total_with_its_parts() const {
    return std::includes(events_of_totals_.begin(), events_of_totals_.end(),
                         events_of_arrays_.begin(), events_of_arrays_.end());
  }

  // Empty if it is not known.
  std::string_view operation_for(Quantity quantity) const {
    const bool has_totals = !events_of_totals_.empty();
    const bool pairs_up = record_counts_.size() == 1 && !has_totals;
    if (quantity == Quantity::Clock) return "max";
    if (quantity == Quantity::Ratio) return "avr";
    if (has_clock_ && quantity != Quantity::Count && has_totals) return {};
    // Where events pair up with a clock, their rate for each instance may be meant, or that of all.
    if (has_clock_ && (quantity == Quantity::Amount || (quantity == Quantity::Count && pairs_up))) {
      return {};
    }
    if (quantity == Quantity::Busy && (has_clock_ || (!has_counts_ && !has_totals && !pairs_up))) {
      return "avr";
    }
    return "sum";
  }

  const FaultyFormula& faulty_;
  const Expression& formula_;
  std::uint32_t root_;
  std::vector<Quantity> quantities_;  // By node.
  HandScaling scaling_;
  std::vector<Leaf> leaves_;
  bool has_clock_ = false;
  bool has_counts_ = false;

  std::set<std::uint32_t> record_counts_;

  std::set<const Symbol*> events_of_arrays_;
  std::set<const Symbol*> events_of_totals_;
};

}  // namespace

std::optional<std::string> pool(const FaultyFormula& faulty, std::uint32_t root) {
  return Pooling(faulty, root).run();
}

}  // namespace countercheck
