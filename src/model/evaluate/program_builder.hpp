#pragma once

#include <string_view>
#include <vector>

#include "model/evaluate/program.hpp"

namespace countercheck {

/// A value at compile time.
struct Compiled {
  Operand operand;
  Shape shape;
  bool is_temporary = false;  ///< One step alone reads it, and may write its result over it.
  /// After a select of several indices, whole copies of the shape follow each other. Otherwise,
  /// records beyond the shape's product have no known coordinates.
  bool is_regular = true;
};

/// Puts a program together, operands first. A step throws Error if it has no meaning for its
/// shapes.
class ProgramBuilder {
 public:
  /// The text that the next steps' nodes point into.
  void enter(std::string_view formula) { formula_ = formula; }

  Compiled input(const ProgramInput& input);
  Compiled constant(double value);
  Compiled arithmetic(NodeKind kind, const Compiled& left, const Compiled& right);
  Compiled reduce(const Node& node, const Compiled& value);
  Compiled select(const Node& node, const Compiled& value);
  Program finish(const Compiled& result);

 private:
  Operand allocate(std::uint32_t count);
  void charge(std::size_t cells);
  [[noreturn]] void fail(std::string_view problem) const;
  Shape without_axes(const Node& node, const Compiled& value) const;
  Compiled combine(Reduction reduction, const Compiled& value, const Shape& shape,
                   std::vector<std::uint32_t> picks);

  Program program_;
  std::string_view formula_;
  std::size_t cells_ = 0;
};

}  // namespace countercheck
