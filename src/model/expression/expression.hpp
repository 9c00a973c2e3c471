#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/span.hpp"
#include "model/expression/dimension.hpp"

namespace countercheck {

enum class NodeKind : std::uint8_t {
  Number,
  Name,
  Add,
  Subtract,
  Multiply,
  Divide,
  Reduce,
  Select,
  Accumulate,
};

enum class Reduction : std::uint8_t { Sum, Min, Max, Average };

/// The values are the flags that the profiler keeps in the high half of an event.
enum class Accumulation : std::uint8_t { None = 0, LowResolution = 1, HighResolution = 2 };

/// One entry of the dimension list of a reduce or a select.
struct Axis {
  Span name;
  std::optional<Dimension> dimension;  ///< Nothing if the name is none.
  Span indices;                        ///< select only: a number or an index list.
};

/// Spans are offsets into the expression's text.
struct Node {
  NodeKind kind = NodeKind::Number;
  Span span;
  Span outer;               ///< With the brackets around it.
  Span name;                ///< Name, Accumulate: the counter.
  Span word;                ///< The operator, the reduce operation or the accumulate mode.
  std::uint32_t left = 0;   ///< Index of the left or only operand.
  std::uint32_t right = 0;  ///< Index of the right operand.
  std::optional<Reduction> reduction;        ///< Reduce: nothing if the operation is unknown.
  std::optional<Accumulation> accumulation;  ///< Accumulate: nothing if the mode is unknown.
  std::vector<Axis> axes;
};

/// Operands stand before the node that uses them, and the root is last. So every pass over an
/// expression is a loop, and no input can overflow the stack.
struct Expression {
  std::string_view text;  ///< Not owned.
  std::vector<Node> nodes;
  /// False after a syntax error; `nodes` then holds what was certain before it.
  bool complete = false;
  /// Faults of grammar, with spans into `text`.
  Diagnostics faults;
};

/// Real ones have a few hundred.
inline constexpr std::size_t max_expression_bytes = 100'000;

Expression parse_expression(std::string_view text);

constexpr bool is_binary(NodeKind kind) {
  return kind >= NodeKind::Add && kind <= NodeKind::Divide;
}
constexpr bool adds_or_subtracts(NodeKind kind) {
  return kind == NodeKind::Add || kind == NodeKind::Subtract;
}
constexpr bool has_operand(NodeKind kind) {
  return is_binary(kind) || kind == NodeKind::Reduce || kind == NodeKind::Select;
}
constexpr bool refers_to_counter(NodeKind kind) {
  return kind == NodeKind::Name || kind == NodeKind::Accumulate;
}

/// A binary operator on two numbers. Division by zero gives 0, as in the profiler.
constexpr double apply(NodeKind kind, double left, double right) {
  if (kind == NodeKind::Add) return left + right;
  if (kind == NodeKind::Subtract) return left - right;
  if (kind == NodeKind::Multiply) return left * right;
  return right == 0 ? 0 : left / right;
}

std::optional<Reduction> find_reduction(std::string_view word);
std::optional<Accumulation> find_accumulation(std::string_view word);
std::string_view name_of(Accumulation mode);

bool is_under_reduce(const Expression& expression, std::uint32_t node);

/// The mode in which a Name or Accumulate node collects its counter.
inline Accumulation accumulation_of(const Node& node) {
  return node.accumulation.value_or(Accumulation::None);
}

}  // namespace countercheck
