// Compiles a formula with its plain meaning. analysis/shape_inference.cpp works out the shapes of
// reduce and select too, but as the profiler gets them. A property test holds the two to each other
// wherever the rules find no error.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>

#include "evaluate/program.hpp"
#include "expression/numbers.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

constexpr std::size_t max_cells = std::size_t{32} << 20U;

/// A value at compile time.
struct Compiled {
  Operand operand;
  Shape shape;
  bool is_temporary = false;  // One step alone reads it, and may write its result over it.
  /// After a select of several indices, whole copies of the shape follow each other. Otherwise,
  /// records beyond the shape's product have no known coordinates.
  bool is_regular = true;
};

class Compiler {
 public:
  Compiler(const Symbol& root, const Bindings& bindings) : bindings_(bindings) {
    for (const EventUse event : bindings.events.events_of(root)) {
      const Shape shape = bindings.shape_of(event);
      const auto index = static_cast<std::uint32_t>(program_.inputs.size());
      events_[event] = {
          {true, index, shape.records}, shape, false, shape.records == product_of_sizes(shape)};
      program_.inputs.push_back({event, shape});
    }
  }

  Program compile(const Symbol& root) {
    for (const Symbol* symbol : topological_order(root)) {
      if (symbol->kind == SymbolKind::Constant) {
        symbols_[symbol] = constant(bindings_.constant(*symbol));
      } else if (symbol->kind == SymbolKind::Derived) {
        symbols_[symbol] = formula(*symbol);
      }
    }
    const Compiled result = leaf(root, Accumulation::None);
    program_.result = result.operand;
    program_.shape = result.shape;
    return std::move(program_);
  }

 private:
  Operand allocate(std::uint32_t count) {
    charge(count);
    const auto place = static_cast<std::uint32_t>(program_.memory.size());
    program_.memory.resize(place + count);
    return {false, place, count};
  }

  void charge(std::size_t cells) {
    cells_ += cells;
    if (cells_ > max_cells) throw Error("the formula needs over 32 million values of memory");
  }

  Compiled constant(double value) {
    const Operand operand = allocate(1);
    program_.memory[operand.place] = value;
    return {operand, scalar_shape()};
  }

  Compiled leaf(const Symbol& symbol, Accumulation mode) const {
    if (is_measured(symbol)) return events_.at(use_of(symbol, mode));
    Compiled shared = symbols_.at(&symbol);
    shared.is_temporary = false;
    return shared;
  }

  Compiled formula(const Symbol& symbol) {
    current_ = &symbol;
    const Expression& formula = *symbol.formula;
    std::vector<Compiled> stack;  // Operands stand directly before their node.
    for (std::size_t i = 0; i < formula.nodes.size(); ++i) {
      const Node& node = formula.nodes[i];
      if (node.kind == NodeKind::Number) {
        stack.push_back(constant(plain_value(slice(formula.text, node.span))));
      } else if (refers_to_counter(node.kind)) {
        stack.push_back(leaf(*symbol.operands[i], accumulation_of(node)));
      } else if (is_binary(node.kind)) {
        const Compiled right = stack.back();
        stack.pop_back();
        stack.back() = arithmetic(node.kind, stack.back(), right);
      } else {
        stack.back() =
            node.kind == NodeKind::Reduce ? reduce(node, stack.back()) : select(node, stack.back());
      }
    }
    return stack.back();
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw Error(fmt::format("cannot compute {}: {}", quote(current_->expression), problem));
  }

  Compiled arithmetic(NodeKind kind, const Compiled& left, const Compiled& right) {
    const std::uint32_t a = left.operand.count;
    const std::uint32_t b = right.operand.count;
    if (a > 1 && b > 1 && (a != b || !same_coordinates(left.shape, right.shape))) {
      fail(fmt::format("{} does not pair up with {}", describe(left.shape), describe(right.shape)));
    }
    Compiled result = a >= b ? left : right;
    if (!result.is_temporary) result.operand = allocate(result.operand.count);
    result.is_temporary = true;
    program_.instructions.push_back(
        {InstructionKind::Arithmetic, kind, {}, left.operand, right.operand, result.operand, {}});
    return result;
  }

  Shape without_axes(const Node& node, const Compiled& value) const {
    if (!value.is_regular) fail("the coordinates of this block's records are not established");
    Shape shape = value.shape;
    for (const Axis& axis : node.axes) {
      if (!axis.dimension) fail("it names an unknown dimension");
      shape[*axis.dimension] = 0;
    }
    if (rank_of(shape) == 0) shape = scalar_shape();
    shape.records = product_of_sizes(shape);
    return shape;
  }

  Compiled combine(Reduction reduction, const Compiled& value, const Shape& shape,
                   std::vector<std::uint32_t> picks) {
    charge(picks.size());
    const Operand result = allocate(shape.records);
    program_.instructions.push_back(
        {InstructionKind::Combine, {}, reduction, value.operand, {}, result, std::move(picks)});
    return {result, shape, true};
  }

  Compiled reduce(const Node& node, const Compiled& value) {
    const auto reduction = node.reduction;
    if (!reduction) fail("it names an unknown reduce operation");
    if (node.axes.empty()) {
      const Operand result = allocate(1);
      program_.instructions.push_back(
          {InstructionKind::Reduce, {}, *reduction, value.operand, {}, result, {}});
      return {result, scalar_shape(), true};
    }
    const Shape shape = without_axes(node, value);
    const std::vector<Dimension> axes = dimensions_of(value.shape);
    const std::uint32_t group = value.operand.count / shape.records;
    std::vector<std::uint32_t> picks(value.operand.count);
    std::vector<std::uint32_t> filled(shape.records);
    for (std::uint32_t record = 0; record < value.operand.count; ++record) {
      std::size_t target = 0;
      for (const Dimension dimension : all_dimensions) {
        if (shape[dimension] < 2) continue;
        target = target * shape[dimension] + coordinate_of(value.shape, axes, record, dimension);
      }
      picks[target * group + filled[target]] = record;
      ++filled[target];
    }
    return combine(*reduction, value, shape, std::move(picks));
  }

  Compiled select(const Node& node, const Compiled& value) {
    Shape shape = without_axes(node, value);
    const std::vector<Dimension> axes = dimensions_of(value.shape);
    charge(value.operand.count);
    std::vector<std::uint32_t> picks(value.operand.count);
    std::iota(picks.begin(), picks.end(), 0U);
    for (const Axis& axis : node.axes) {
      const auto indices = selected_indices(slice(current_->expression, axis.indices));
      if (!indices || indices->back() >= std::max(value.shape[*axis.dimension], 1U)) {
        fail("an index is out of range");
      }
      std::vector<std::uint32_t> kept;
      for (const std::uint64_t index : *indices) {
        for (const std::uint32_t record : picks) {
          if (coordinate_of(value.shape, axes, record, *axis.dimension) == index) {
            kept.push_back(record);
          }
        }
      }
      picks = std::move(kept);
    }
    if (picks.empty()) fail("a select keeps no record");
    shape.records = static_cast<std::uint32_t>(picks.size());
    return combine(Reduction::Sum, value, shape, std::move(picks));
  }

  const Bindings& bindings_;
  Program program_;
  std::map<EventUse, Compiled> events_;
  std::unordered_map<const Symbol*, Compiled> symbols_;
  const Symbol* current_ = nullptr;
  std::size_t cells_ = 0;
};

}  // namespace

Program compile(const Symbol& symbol, const Bindings& bindings) {
  return Compiler(symbol, bindings).compile(symbol);
}

}  // namespace countercheck
