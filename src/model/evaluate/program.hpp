#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/analysis/events.hpp"
#include "model/analysis/scope.hpp"
#include "model/catalog/blocks.hpp"
#include "model/catalog/shape.hpp"
#include "model/expression/expression.hpp"

namespace countercheck {

/// Where some values are at run time: in one of the caller's arrays, or in the working memory.
struct Operand {
  bool is_input = false;
  std::uint32_t place = 0;  ///< The input's index, or the offset in the memory.
  std::uint32_t count = 1;
};

enum class InstructionKind : std::uint8_t {
  Arithmetic,  ///< Record by record; a single value goes with every record.
  Reduce,      ///< All records to one.
  Combine,  ///< Each result record from an equal number of `picks`: a select or a partial reduce.
};

struct Instruction {
  InstructionKind kind = InstructionKind::Arithmetic;
  NodeKind operation = NodeKind::Add;
  Reduction reduction = Reduction::Sum;
  Operand left;
  Operand right;
  Operand result;
  std::vector<std::uint32_t> picks;
};

struct ProgramInput {
  EventUse event;
  Shape shape;
};

/// A formula with the plain meaning, compiled for fixed shapes. Each counter in it is computed
/// once.
struct Program {
  std::vector<ProgramInput> inputs;
  std::vector<Instruction> instructions;
  /// To be copied for each thread; it starts with the constants in place.
  std::vector<double> memory;
  Operand result;
  Shape shape;
  /// Where in `memory` it has values of the dispatch, such as duration_ns, for a caller to set.
  std::vector<std::pair<std::string, std::uint32_t>> dispatch_places;
};

/// What a formula's leaves stand for. Each throws Error where it has no answer.
struct Bindings {
  EventFinder& events;
  std::function<Shape(EventUse)> shape_of;
  std::function<double(const Symbol&)> constant;
};

/// Compiles a resolved symbol. Its inputs are its events, in the finder's order. Throws Error if
/// the formula has no meaning for these shapes.
Program compile(const Symbol& symbol, const Bindings& bindings);

/// Runs without allocating. Values are row-major, in the order of `Dimension`. Returns the
/// result's, which lie in `memory` or in an input.
const double* run(const Program& program, const double* const* inputs, double* memory);

}  // namespace countercheck
