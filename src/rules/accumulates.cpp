#include <fmt/core.h>

#include <algorithm>

#include "rules/families.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

std::string describe(const Symbol& operand) {
  if (is_measured(operand)) return "of block " + truncated(operand.block);
  return operand.kind == SymbolKind::Derived ? "a derived counter" : "a constant";
}

void report_no_support(ArchitectureCheck& check, const Symbol& symbol, const Node& node) {
  if (Diagnostic* diagnostic =
          check.file.findings.open_in_formula(Rule::InvalidAccumulate, symbol, node.word)) {
    diagnostic->message = fmt::format(
        "the SQ of {} cannot accumulate: the profiler aborts with 'Could not create PMC packets'",
        these_architectures);
    diagnostic->help = fmt::format("remove {} from this definition", these_architectures);
  }
}

void check_accumulate(ArchitectureCheck& check, const Symbol& symbol, const Node& node,
                      const Symbol& operand) {
  const Accumulation mode = accumulation_of(node);
  if (mode == Accumulation::None || operand.kind == SymbolKind::Broken) return;
  const Block* block = find_block(check.hardware, operand.block);
  if (block != nullptr && block->accumulates) return;
  if (operand.kind == SymbolKind::Input && operand.block.empty()) return;
  const std::vector<std::string> able = accumulating_blocks();
  if (std::find(able.begin(), able.end(), operand.block) != able.end()) {
    if (block != nullptr && check.targeted) report_no_support(check, symbol, node);
    return;
  }
  Diagnostic* diagnostic =
      check.file.findings.open_in_formula(Rule::InvalidAccumulate, symbol, node.name);
  if (diagnostic == nullptr) return;
  diagnostic->message =
      fmt::format("{} needs a hardware counter of block {}, but {} is {}: the profiler aborts",
                  name_of(mode), join(able, " or "), quote(operand.name), describe(operand));
  diagnostic->help = operand.kind == SymbolKind::Derived
                         ? "accumulate the hardware counter, then compute: "
                           "reduce(accumulate(SQ_LEVEL_WAVES,HIGH_RES),sum)"
                         : fmt::format("use {} as it is", truncated(operand.name));
}

}  // namespace

void check_accumulates(ArchitectureCheck& check) {
  for (const Symbol* symbol : check.symbols) {
    for (std::size_t i = 0; i < symbol->operands.size(); ++i) {
      const Node& node = symbol->formula->nodes[i];
      if (node.kind == NodeKind::Accumulate && symbol->operands[i] != nullptr) {
        check_accumulate(check, *symbol, node, *symbol->operands[i]);
      }
    }
  }
}

}  // namespace countercheck
