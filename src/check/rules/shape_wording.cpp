#include "check/rules/shape_wording.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "check/rules/wording.hpp"
#include "model/catalog/behaviour.hpp"
#include "model/expression/numbers.hpp"

namespace countercheck {
namespace {

constexpr std::size_t longest_operand = 24;

constexpr const char* how_to_reduce =
    "reduce each side to one value: a clock by max, and any other counter by sum; a share of time "
    "is then divided by the number of units";

bool differ_only_in_doubt(const ShapeInfo& left, const ShapeInfo& right) {
  const auto may_agree = [&](Dimension dimension) {
    const auto [smaller, larger] = std::minmax({left.shape[dimension], right.shape[dimension]});
    return smaller == larger || (smaller > 0 && is_size_in_doubt(left, dimension));
  };
  return left.shape.sizes != right.shape.sizes &&
         std::all_of(all_dimensions.begin(), all_dimensions.end(), may_agree);
}

class Wording {
 public:
  Wording(Finding& diagnostic, const ShapeFinding& finding)
      : out_(diagnostic), finding_(finding), formula_(*finding.symbol.formula) {}

  void unreduced_ratio() {
    const auto root = static_cast<std::uint32_t>(formula_.nodes.size() - 1);
    out_.message = "this is one ratio per instance, and the profiler's CSV adds them all up";
    out_.notes_on_gpu.push_back("the result has " + size_of(root));
    out_.help = "reduce the counters before you divide, or reduce the ratios by avr";
  }

  void swapped(std::uint32_t index) {
    const Node& node = formula_.nodes[index];
    const std::string left = operand_text(node.left, "…");
    const std::string right = operand_text(node.right, left == "…" ? "(…)" : "…");
    out_.message = fmt::format(
        "'{0} {1} {2}' runs as '{2} {1} {0}': the profiler swaps a single value with an array",
        left, text(node.word), right);
    out_.notes_on_gpu.push_back("the right side has " + size_of(node.right));
    out_.help = "give the left side the dimensions of the right, or reduce the right side";
  }

  void mismatch(ShapeFaultKind kind, std::uint32_t index) {
    const Node& node = formula_.nodes[index];
    out_.message = fmt::format("the two sides of '{}' have different dimensions", text(node.word));
    out_.consequence = kind == ShapeFaultKind::DeclaredMismatch ? "the profiler aborts at start-up"
                       : kind == ShapeFaultKind::CountMismatch
                           ? "the profiler aborts after the first kernel"
                           : "the profiler pairs unrelated records by position";
    if (kind == ShapeFaultKind::DeclaredMismatch) out_.reach = Reach::Profiler;
    out_.notes_on_gpu.push_back("the left side has " + size_of(node.left));
    out_.notes_on_gpu.push_back("the right side has " + size_of(node.right));
    for (const std::uint32_t side : {node.left, node.right}) note_lost_list(side);
    out_.help = how_to_reduce;
    if (differ_only_in_doubt(finding_.nodes[node.left], finding_.nodes[node.right])) {
      out_.severity = Severity::Warning;
      out_.notes.emplace_back(note_on_doubtful_size);
    }
  }

  void order(ShapeFaultKind kind, std::uint32_t index) {
    const Node& node = formula_.nodes[index];
    out_.message =
        fmt::format("a partial reduce reorders its records, and '{}' pairs them by position: {}",
                    text(node.word),
                    kind == ShapeFaultKind::WrongOrder ? "the profiler combines different instances"
                                                       : "this is right only by luck of ordering");
    if (kind == ShapeFaultKind::WrongOrder && finding_.nodes[node.left].order != 0 &&
        finding_.nodes[node.right].order != 0) {
      out_.notes.emplace_back(
          "the two sides are reduced in different steps, or selected at different indices after "
          "that, so their orders differ");
    }
    out_.help =
        "define one counter per instance, with a select on each side; or reduce both in full";
  }

  void out_of_range(const Node& node, const Axis& axis) {
    const ShapeInfo& operand = finding_.nodes[node.left];
    const Dimension dimension = *axis.dimension;
    const std::uint32_t size = operand.shape[dimension];
    const std::uint64_t index = selected_indices(text(axis.indices))->back();
    const std::string range =
        size == 0 ? fmt::format("the operand has no {} on {}", name_of(dimension), gpu())
                  : fmt::format("{} runs from 0 to {} on {}", name_of(dimension), size - 1, gpu());
    const bool may_wrap = size >= 32 && !has(finding_.release, Behaviour::OneIndex);
    out_.message = range;
    out_.message_names_gpu = true;
    out_.consequence =
        fmt::format("for index {} the profiler {}{}", index,
                    is_operand(node) ? "aborts after the first kernel" : "gives no value",
                    may_wrap ? ", or takes another instance" : "");
    if (finding_.is_used && !is_operand(node)) {
      out_.notes.emplace_back("a formula that computes with this counter aborts");
    }
    out_.notes_on_gpu.push_back("the operand has " + size_of(node.left));
    out_.help = size == 0 ? "remove this dimension" : fmt::format("use an index below {}", size);
    if (size == 1) out_.help = "this dimension has one index: pick from another";
    if (is_size_in_doubt(operand, dimension)) {
      out_.severity = Severity::Warning;
      out_.notes.emplace_back(note_on_doubtful_size);
    }
  }

  void absent(const Node& node, const Axis& axis) {
    out_.message = fmt::format("the operand has no {} on {}, so this {} nothing by it",
                               name_of(*axis.dimension), gpu(),
                               node.kind == NodeKind::Reduce ? "reduces" : "selects");
    out_.message_names_gpu = true;
    out_.notes_on_gpu.push_back("the operand has " + size_of(node.left));
    const Definition* definition = finding_.symbol.site.definition;
    out_.help = definition != nullptr && definition->architectures.size() > 1
                    ? "name one of its dimensions, in a definition of its own if other "
                      "architectures have this one"
                    : "name one of its dimensions, or remove this one";
  }

  void summed_clock(const Node& node) {
    const Shape& shape = finding_.nodes[node.left].shape;
    out_.message =
        fmt::format("every XCC counts this clock, so the sum is {} times the elapsed cycles on {}",
                    shape.sized ? std::to_string(shape[Dimension::Xcc]) : "several", gpu());
    out_.message_names_gpu = true;
    out_.help =
        "reduce it by max, and remove whatever makes up for the sum, here or in a user of it";
  }

  void summed_ratios(const Node& node) {
    out_.message =
        "this adds up one ratio for each instance, so the result grows with their number";
    out_.notes_on_gpu.push_back("the operand has " + size_of(node.left));
    out_.help = "sum the counters before you divide, or reduce the ratios by avr";
  }

  void total_per_instance(const Node& node) {
    const bool is_left_total = finding_.nodes[node.left].shape.records == 1;
    const std::uint32_t array = is_left_total ? node.right : node.left;
    out_.message =
        fmt::format("the total {} is {} each instance of {}, so a sum counts it many times",
                    operand_text(is_left_total ? node.left : node.right, "on one side"),
                    node.kind == NodeKind::Add ? "added to" : "subtracted from",
                    operand_text(array, "the other side"));
    out_.notes_on_gpu.push_back(
        fmt::format("the {} side has {}", is_left_total ? "right" : "left", size_of(array)));
    out_.help = "use totals on both sides, or on neither";
  }

 private:
  bool is_operand(const Node& node) const {
    const auto holds_it = [&](const Node& other) {
      return is_binary(other.kind) && other.span.begin <= node.span.begin &&
             other.span.end >= node.span.end;
    };
    // A long formula is arithmetic, and searching it for each fault would take quadratic time.
    constexpr std::size_t most_searched = 1000;
    return formula_.nodes.size() > most_searched ||
           std::any_of(formula_.nodes.begin(), formula_.nodes.end(), holds_it);
  }

  std::string_view text(Span span) const { return slice(formula_.text, span); }
  std::string gpu() const { return truncated(finding_.gpu.name); }

  std::string operand_text(std::uint32_t index, const char* otherwise) const {
    const auto whole = text(formula_.nodes[index].outer);
    if (whole.size() > longest_operand) return otherwise;
    const Node& node = formula_.nodes[index];
    const bool bare = is_binary(node.kind) && node.outer == node.span;
    const std::string shown = on_one_line(whole, longest_operand);
    return bare ? "(" + shown + ")" : shown;
  }

  // "128 values on MI300X (8 XCC x 16 INSTANCE)"
  std::string size_of(std::uint32_t index) const {
    const Shape& shape = finding_.nodes[index].shape;
    if (!shape.sized) {
      return fmt::format("the dimensions {} on {}", describe(shape), gpu());
    }
    return fmt::format("{} on {} ({})", pluralize(shape.records, "value"), gpu(), describe(shape));
  }

  // Or two sides that look alike would be said to differ.
  void note_lost_list(std::uint32_t index) {
    const Symbol* operand = finding_.symbol.operands[index];
    const ShapeInfo& value = finding_.nodes[index];
    if (operand == nullptr || operand->operands.size() != 1 ||
        rank_of(value.declared) <= rank_of(value.shape)) {
      return;
    }
    out_.notes.push_back(
        fmt::format("{} is a bare alias of a select, so the profiler takes it for {}",
                    quote(operand->name), describe(value.declared)));
  }

  Finding& out_;
  const ShapeFinding& finding_;
  const Expression& formula_;
};

}  // namespace

Rule rule_of(ShapeFaultKind kind) {
  switch (kind) {
    case ShapeFaultKind::Swapped:
      return Rule::SwappedOperands;
    case ShapeFaultKind::WrongOrder:
      return Rule::ReorderedRecords;
    case ShapeFaultKind::LuckyOrder:
      return Rule::FragilePairing;
    case ShapeFaultKind::OutOfRange:
      return Rule::IndexOutOfRange;
    case ShapeFaultKind::AbsentDimension:
      return Rule::AbsentDimension;
    case ShapeFaultKind::SummedClock:
      return Rule::SummedClock;
    case ShapeFaultKind::SummedRatios:
      return Rule::SummedRatios;
    case ShapeFaultKind::TotalPerInstance:
      return Rule::TotalPerInstance;
    default:
      return Rule::DimensionMismatch;
  }
}

void set_message(Finding& diagnostic, const ShapeFinding& finding) {
  Wording wording(diagnostic, finding);
  if (!finding.fault) return wording.unreduced_ratio();
  const auto [kind, index, axis] = *finding.fault;
  const Node& node = finding.symbol.formula->nodes[index];
  switch (kind) {
    case ShapeFaultKind::Swapped:
      return wording.swapped(index);
    case ShapeFaultKind::WrongOrder:
    case ShapeFaultKind::LuckyOrder:
      return wording.order(kind, index);
    case ShapeFaultKind::OutOfRange:
      return wording.out_of_range(node, node.axes[axis]);
    case ShapeFaultKind::AbsentDimension:
      return wording.absent(node, node.axes[axis]);
    case ShapeFaultKind::SummedClock:
      return wording.summed_clock(node);
    case ShapeFaultKind::SummedRatios:
      return wording.summed_ratios(node);
    case ShapeFaultKind::TotalPerInstance:
      return wording.total_per_instance(node);
    default:
      return wording.mismatch(kind, index);
  }
}

}  // namespace countercheck
