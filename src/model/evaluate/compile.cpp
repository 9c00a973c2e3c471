// Compiles a formula with its plain meaning.
#include <map>
#include <unordered_map>

#include "model/catalog/standard_metrics.hpp"
#include "model/evaluate/program_builder.hpp"
#include "model/expression/numbers.hpp"

namespace countercheck {
namespace {

class Compiler {
 public:
  Compiler(const Symbol& root, const Bindings& bindings) : bindings_(bindings) {
    for (const EventUse event : bindings.events.events_of(root)) {
      events_[event] = builder_.input({event, bindings.shape_of(event)});
    }
  }

  Program compile(const Symbol& root) {
    decltype(Program::dispatch_places) dispatch_places;
    for (const Symbol* symbol : topological_order(root)) {
      if (symbol->kind == SymbolKind::Constant) {
        const Compiled value = symbols_[symbol] = builder_.constant(bindings_.constant(*symbol));
        if (is_dispatch_value(symbol->name)) {
          dispatch_places.emplace_back(symbol->name, value.operand.place);
        }
      } else if (symbol->kind == SymbolKind::Derived) {
        symbols_[symbol] = formula(*symbol);
      }
    }
    Program program = builder_.finish(leaf(root, Accumulation::None));
    program.dispatch_places = std::move(dispatch_places);
    return program;
  }

 private:
  Compiled leaf(const Symbol& symbol, Accumulation mode) const {
    if (is_measured(symbol)) return events_.at(use_of(symbol, mode));
    Compiled shared = symbols_.at(&symbol);
    shared.is_temporary = false;
    return shared;
  }

  Compiled formula(const Symbol& symbol) {
    builder_.enter(symbol.expression);
    const Expression& formula = *symbol.formula;
    std::vector<Compiled> stack;  // Operands stand directly before their node.
    for (std::size_t i = 0; i < formula.nodes.size(); ++i) {
      const Node& node = formula.nodes[i];
      if (node.kind == NodeKind::Number) {
        stack.push_back(builder_.constant(plain_value(slice(formula.text, node.span))));
      } else if (refers_to_counter(node.kind)) {
        stack.push_back(leaf(*symbol.operands[i], accumulation_of(node)));
      } else if (is_binary(node.kind)) {
        const Compiled right = stack.back();
        stack.pop_back();
        stack.back() = builder_.arithmetic(node.kind, stack.back(), right);
      } else {
        stack.back() = node.kind == NodeKind::Reduce ? builder_.reduce(node, stack.back())
                                                     : builder_.select(node, stack.back());
      }
    }
    return stack.back();
  }

  const Bindings& bindings_;
  ProgramBuilder builder_;
  std::map<EventUse, Compiled> events_;
  std::unordered_map<const Symbol*, Compiled> symbols_;
};

}  // namespace

Program compile(const Symbol& symbol, const Bindings& bindings) {
  return Compiler(symbol, bindings).compile(symbol);
}

}  // namespace countercheck
