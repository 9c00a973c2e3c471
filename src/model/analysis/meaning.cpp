#include "model/analysis/meaning.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace countercheck {
namespace {

const char* words_for(Reduction reduction) {
  switch (reduction) {
    case Reduction::Sum:
      return " (total)";
    case Reduction::Min:
      return " (least of the instances)";
    case Reduction::Max:
      return " (most of the instances)";
    case Reduction::Average:
      break;
  }
  return " (mean of the instances)";
}

Meaning own_meaning(const Symbol& symbol, std::string_view architecture) {
  if (symbol.is_metric && symbol.kind != SymbolKind::Constant) {
    // The first sentence of a standard metric's description is its meaning.
    const auto sentence = symbol.description.substr(
        0, std::min(symbol.description.find(". "), symbol.description.size() - 1));
    return {{}, std::string(symbol.source == nullptr ? sentence : ""), symbol.unit, true};
  }
  const bool is_named_as_stock =
      symbol.source == nullptr ||
      (symbol.kind == SymbolKind::Hardware && starts_with(symbol.name, symbol.block));
  return is_named_as_stock ? meaning_of_name(symbol.name, architecture) : Meaning{};
}

}  // namespace

Meaning meaning_of(const Symbol& symbol, std::string_view architecture) {
  Meaning meaning = own_meaning(symbol, architecture);
  if (!meaning.phrase.empty() || !meaning.unit.empty() || symbol.formula == nullptr ||
      !symbol.resolved) {
    return meaning;
  }
  const std::vector<Node>& nodes = symbol.formula->nodes;
  const Node& root = nodes.back();
  const bool reduces = nodes.size() == 2 && root.reduction && root.axes.empty();
  if (nodes.front().kind != NodeKind::Name || (nodes.size() > 1 && !reduces)) return meaning;
  meaning = own_meaning(*symbol.operands.front(), architecture);
  if (reduces && !meaning.phrase.empty()) meaning.phrase += words_for(*root.reduction);
  return meaning;
}

}  // namespace countercheck
