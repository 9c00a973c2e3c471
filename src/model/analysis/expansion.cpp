#include "model/analysis/expansion.hpp"

namespace countercheck {
namespace {

constexpr std::size_t max_bytes = 100'000;
constexpr std::size_t max_steps = 2'000'000;  // Aliases take steps but write nothing.

int precedence_of(NodeKind kind) {
  if (adds_or_subtracts(kind)) return 1;
  return is_binary(kind) ? 2 : 3;
}

/// Text to write, or a node to print in brackets if it binds less tightly than `precedence`.
struct PrintTask {
  std::string_view text;
  const Symbol* symbol = nullptr;
  std::uint32_t node = 0;
  int precedence = 0;
};

PrintTask root_of(const Symbol& symbol, int precedence) {
  if (symbol.kind != SymbolKind::Derived) return {symbol.name};
  return {{}, &symbol, static_cast<std::uint32_t>(symbol.formula->nodes.size() - 1), precedence};
}

// Pushes the parts of a node, the last one first.
void push_parts(const PrintTask& task, std::vector<PrintTask>& tasks) {
  const Expression& formula = *task.symbol->formula;
  const Node& node = formula.nodes[task.node];
  const Symbol* operand = task.symbol->operands[task.node];
  if (operand != nullptr && operand->kind == SymbolKind::Derived) {
    tasks.push_back(root_of(*operand, task.precedence));
  } else if (is_binary(node.kind)) {
    const int own = precedence_of(node.kind);
    if (own < task.precedence) tasks.push_back({")"});
    tasks.push_back({{}, task.symbol, node.right, own + 1});
    tasks.push_back({slice(formula.text, node.word)});
    tasks.push_back({{}, task.symbol, node.left, own});
    if (own < task.precedence) tasks.push_back({"("});
  } else if (has_operand(node.kind)) {
    tasks.push_back({slice(formula.text, {formula.nodes[node.left].outer.end, node.span.end})});
    tasks.push_back({{}, task.symbol, node.left, 0});
    tasks.push_back({node.kind == NodeKind::Reduce ? "reduce(" : "select("});
  } else {
    tasks.push_back({slice(formula.text, node.span)});
  }
}

}  // namespace

std::optional<std::string> expand(const Symbol& symbol) {
  if (symbol.kind != SymbolKind::Derived) return std::string(symbol.name);
  return expand(symbol, root_of(symbol, 0).node);
}

std::optional<std::string> expand(const Symbol& symbol, std::uint32_t node) {
  std::string text;
  std::vector<PrintTask> tasks{{{}, &symbol, node, 0}};
  for (std::size_t taken = 0; !tasks.empty(); ++taken) {
    if (text.size() > max_bytes || taken > max_steps) return std::nullopt;
    const PrintTask task = tasks.back();
    tasks.pop_back();
    if (task.symbol == nullptr) {
      text += without_spaces(task.text);
    } else {
      push_parts(task, tasks);
    }
  }
  return text;
}

}  // namespace countercheck
