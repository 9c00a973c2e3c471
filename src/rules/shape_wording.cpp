#include "rules/shape_wording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "expression/numbers.hpp"
#include "rules/wording.hpp"

namespace countercheck {
namespace {

constexpr std::size_t longest_rewrite = 300;
constexpr std::size_t longest_operand = 24;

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
  Wording(Diagnostic& diagnostic, const ShapeFinding& finding)
      : out_(diagnostic), finding_(finding), formula_(*finding.symbol.formula) {}

  void unreduced_ratio() {
    const auto root = static_cast<std::uint32_t>(formula_.nodes.size() - 1);
    out_.message = "this is one ratio per instance, and the profiler's CSV adds them all up";
    out_.notes.push_back("the result has " + size_of(root));
    out_.help = reduce_first(root) + ", or average the ratios with reduce(…,avr)";
  }

  void swapped(std::uint32_t index) {
    const Node& node = formula_.nodes[index];
    const std::string left = operand_text(node.left, "…");
    const std::string right = operand_text(node.right, left == "…" ? "(…)" : "…");
    out_.message = fmt::format(
        "'{0} {1} {2}' runs as '{2} {1} {0}': the profiler swaps a single value with an array",
        left, text(node.word), right);
    out_.notes.push_back("the right side has " + size_of(node.right));
    const bool reduced_later = is_under_reduce(formula_, index);
    out_.help =
        reduced_later ? "make the left side an array: " + widen_left(node) : reduce_first(index);
  }

  void mismatch(ShapeFaultKind kind, std::uint32_t index) {
    const Node& node = formula_.nodes[index];
    out_.message = fmt::format(
        "the two sides of '{}' have different dimensions: the profiler {}", text(node.word),
        kind == ShapeFaultKind::DeclaredMismatch ? "aborts at start-up"
        : kind == ShapeFaultKind::CountMismatch  ? "aborts after the first kernel"
                                                 : "pairs unrelated records by position");
    if (kind == ShapeFaultKind::DeclaredMismatch) out_.reach = Reach::Profiler;
    out_.notes.push_back("the left side has " + size_of(node.left));
    out_.notes.push_back("the right side has " + size_of(node.right));
    for (const std::uint32_t side : {node.left, node.right}) note_lost_list(side);
    out_.help = reduce_first(index);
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
          "the two sides are reduced in different steps, so their orders differ");
    }
    out_.help =
        "define one counter per instance, with a select on each side; or " + reduce_first(index);
  }

  void out_of_range(const Node& node, const Axis& axis) {
    const ShapeInfo& operand = finding_.nodes[node.left];
    const Dimension dimension = *axis.dimension;
    const std::uint32_t size = operand.shape[dimension];
    const std::uint64_t index = selected_indices(text(axis.indices))->back();
    const std::string range =
        size == 0 ? fmt::format("the operand has no {} on {}", name_of(dimension), gpu())
                  : fmt::format("{} runs from 0 to {} on {}", name_of(dimension), size - 1, gpu());
    out_.message = fmt::format("{}: for index {} the profiler gives {}", range, index,
                               size >= 32 ? "no value, or another instance's" : "no value");
    out_.notes.push_back("the operand has " + size_of(node.left));
    out_.help = size == 0 ? "remove this dimension" : fmt::format("use an index below {}", size);
    const std::uint32_t xccs = operand.shape[Dimension::Xcc];
    const auto is_xcc = [](const Axis& other) { return other.dimension == Dimension::Xcc; };
    if (size == 1) out_.help = "this dimension has one index: pick from another";
    if (size > 1 && index / size < xccs &&
        std::none_of(node.axes.begin(), node.axes.end(), is_xcc)) {
      out_.help = fmt::format("indices count within one XCC: write DIMENSION_XCC=[{}],{}=[{}]",
                              index / size, name_of(dimension), index % size);
    }
    if (is_size_in_doubt(operand, dimension)) {
      out_.severity = Severity::Warning;
      out_.notes.emplace_back(note_on_doubtful_size);
    }
  }

  void absent(const Node& node, const Axis& axis) {
    out_.message = fmt::format("the operand has no {} on {}, so the profiler {} nothing by it",
                               name_of(*axis.dimension), gpu(),
                               node.kind == NodeKind::Reduce ? "reduces" : "selects");
    out_.notes.push_back("the operand has " + size_of(node.left));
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
    out_.help = "write " + with_edit(formula_.text, {node.word, "max"});
    if (formula_.nodes.size() > 2) {
      out_.notes.emplace_back(
          "a division by the number of XCCs, or by another such sum, already makes up for it: then "
          "change both or neither");
    }
  }

 private:
  std::string_view text(Span span) const { return slice(formula_.text, span); }
  std::string gpu() const { return truncated(finding_.gpu.name); }

  std::string operand_text(std::uint32_t index, const char* otherwise) const {
    const auto whole = text(formula_.nodes[index].outer);
    if (whole.size() > longest_operand) return otherwise;
    const Node& node = formula_.nodes[index];
    const bool bare = is_binary(node.kind) && node.outer == node.span;
    return bare ? "(" + truncated(whole) + ")" : truncated(whole);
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
        rank_of(value.declared) <= rank_of(value.shape))
      return;
    out_.notes.push_back(
        fmt::format("{} is a bare alias of a select, so the profiler takes it for {}",
                    quote(operand->name), describe(value.declared)));
  }

  // "1-X" as "(X*0+1)-X".
  std::string widen_left(const Node& node) const {
    std::uint32_t array = node.right;
    while (is_binary(formula_.nodes[array].kind)) {
      const Node& inner = formula_.nodes[array];
      array = finding_.nodes[inner.left].shape.records > 1 ? inner.left : inner.right;
    }
    const Span left = formula_.nodes[node.left].outer;
    return with_edit(
        formula_.text,
        {left, fmt::format("({}*0+{})", text(formula_.nodes[array].span), text(left))});
  }

  // The outermost node that only operators connect with this one.
  std::uint32_t arithmetic_around(std::uint32_t index) const {
    const std::size_t end = std::min(formula_.nodes.size(), index + longest_rewrite);
    for (std::uint32_t i = index + 1; i < end; ++i) {
      const Node& node = formula_.nodes[i];
      if (is_binary(node.kind) && (node.left == index || node.right == index)) index = i;
    }
    return index;
  }

  // The formula with each array around `index` brought down to one value. What cannot be summed is
  // reduced as it should be: a clock by its maximum, a ratio by its mean.
  std::string reduce_first(std::uint32_t index) const {
    const std::uint32_t root = arithmetic_around(index);
    const Span span = formula_.nodes[root].span;
    if (span.end - span.begin > longest_rewrite) return "reduce each counter first: reduce(X,sum)";
    std::string rewrite;
    std::uint32_t copied = span.begin;
    for (std::vector<std::uint32_t> pending{root}; !pending.empty();) {
      const Node& node = formula_.nodes[pending.back()];
      const ShapeInfo& value = finding_.nodes[pending.back()];
      pending.pop_back();
      if (is_binary(node.kind)) {
        pending.insert(pending.end(), {node.right, node.left});
      } else if (value.shape.records > 1 || rank_of(value.declared) > 1) {
        const bool partial = node.kind == NodeKind::Reduce && !value.is_ratio;
        const Span inner = partial ? formula_.nodes[node.left].span : node.span;
        const std::string_view operation = partial          ? text(node.word)
                                           : value.is_clock ? "max"
                                           : value.is_ratio ? "avr"
                                                            : "sum";
        rewrite +=
            fmt::format("{}reduce({},{})", text({copied, node.span.begin}), text(inner), operation);
        copied = node.span.end;
      }
    }
    rewrite += text({copied, span.end});
    return "reduce first: " + with_edit(formula_.text, {span, rewrite});
  }

  Diagnostic& out_;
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
    default:
      return Rule::DimensionMismatch;
  }
}

void set_message(Diagnostic& diagnostic, const ShapeFinding& finding) {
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
    default:
      return wording.mismatch(kind, index);
  }
}

}  // namespace countercheck
