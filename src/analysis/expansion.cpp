#include "analysis/expansion.hpp"

#include "support/text.hpp"

namespace countercheck {
namespace {

constexpr std::size_t max_bytes = 100'000;
constexpr std::size_t max_steps = 2'000'000;  // Aliases take steps but write nothing.

int precedence_of(NodeKind kind) {
  if (kind == NodeKind::Add || kind == NodeKind::Subtract) return 1;
  return is_binary(kind) ? 2 : 3;
}

/// Text to write, or a node to print in brackets if it binds less tightly than `precedence`.
struct Step {
  std::string_view text;
  const Symbol* symbol = nullptr;
  std::uint32_t node = 0;
  int precedence = 0;
};

Step root_of(const Symbol& symbol, int precedence) {
  if (symbol.kind != SymbolKind::Derived) return {symbol.name};
  return {{}, &symbol, static_cast<std::uint32_t>(symbol.formula->nodes.size() - 1), precedence};
}

// Pushes the parts of a node, the last one first.
void push_parts(const Step& step, std::vector<Step>& steps) {
  const Expression& formula = *step.symbol->formula;
  const Node& node = formula.nodes[step.node];
  const Symbol* operand = step.symbol->operands[step.node];
  if (operand != nullptr && operand->kind == SymbolKind::Derived) {
    steps.push_back(root_of(*operand, step.precedence));
  } else if (is_binary(node.kind)) {
    const int own = precedence_of(node.kind);
    if (own < step.precedence) steps.push_back({")"});
    steps.push_back({{}, step.symbol, node.right, own + 1});
    steps.push_back({slice(formula.text, node.word)});
    steps.push_back({{}, step.symbol, node.left, own});
    if (own < step.precedence) steps.push_back({"("});
  } else if (has_operand(node.kind)) {
    steps.push_back({slice(formula.text, {formula.nodes[node.left].outer.end, node.span.end})});
    steps.push_back({{}, step.symbol, node.left, 0});
    steps.push_back({node.kind == NodeKind::Reduce ? "reduce(" : "select("});
  } else {
    steps.push_back({slice(formula.text, node.span)});
  }
}

}  // namespace

std::optional<std::string> expand(const Symbol& symbol) {
  if (symbol.kind != SymbolKind::Derived) return std::string(symbol.name);
  std::string text;
  std::vector<Step> steps{root_of(symbol, 0)};
  for (std::size_t taken = 0; !steps.empty(); ++taken) {
    if (text.size() > max_bytes || taken > max_steps) return std::nullopt;
    const Step step = steps.back();
    steps.pop_back();
    if (step.symbol == nullptr) {
      text += without_spaces(step.text);
    } else {
      push_parts(step, steps);
    }
  }
  return text;
}

}  // namespace countercheck
