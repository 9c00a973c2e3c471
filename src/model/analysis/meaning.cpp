#include "model/analysis/meaning.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/analysis/unit_names.hpp"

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

Meaning own_meaning(const Symbol& symbol, UnitInference& units) {
  if (symbol.is_metric && symbol.kind != SymbolKind::Constant) {
    // The first sentence of a standard metric's description is its meaning.
    const auto sentence = symbol.description.substr(
        0, std::min(symbol.description.find(". "), symbol.description.size() - 1));
    return {
        {}, std::string(symbol.source == nullptr ? sentence : ""), std::string(symbol.unit), true};
  }
  return meaning_of_name(units.stock_name_of(symbol), units.scope().architecture());
}

}  // namespace

Meaning meaning_of(const Symbol& symbol, UnitInference& units) {
  Meaning meaning = own_meaning(symbol, units);
  if (!meaning.phrase.empty() || !meaning.unit.empty() || symbol.formula == nullptr ||
      !symbol.resolved) {
    return meaning;
  }
  const std::vector<Node>& nodes = symbol.formula->nodes;
  const Node& root = nodes.back();
  const bool reduces = nodes.size() == 2 && root.reduction && root.axes.empty();
  if (nodes.front().kind == NodeKind::Name && (nodes.size() == 1 || reduces)) {
    meaning = own_meaning(*symbol.operands.front(), units);
    if (reduces && !meaning.phrase.empty()) meaning.phrase += words_for(*root.reduction);
  }
  if (meaning.unit.empty()) meaning.unit = name_of_unit(units.measure_of(symbol));
  return meaning;
}

}  // namespace countercheck
