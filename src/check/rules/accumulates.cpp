#include "base/format.hpp"
#include "base/text.hpp"
#include "check/rules/check.hpp"

namespace countercheck {

namespace {

std::string describe(const Symbol& operand) {
  if (is_measured(operand)) return "of block " + truncated(operand.block);
  return operand.kind == SymbolKind::Derived ? "a derived counter" : "a constant";
}

// aqlprofile, src/core/counters.cpp: HandleSQFlagsBlock.
void report_no_support(ArchitectureCheck& check, const Symbol& symbol, const Node& node,
                       const Block& block) {
  Finding finding = check.in_formula(Rule::InvalidAccumulate, symbol, node.word);
  finding.concern = Concern::Collection;
  finding.reach = Reach::Counter;
  finding.message = fmt::format("the {} of ", block.name);
  finding.message_after_architectures = " cannot accumulate";
  finding.consequence = "the profiler aborts with 'Could not create PMC packets'";
  finding.help = "remove ";
  finding.help_after_architectures = " from this definition";
  check.report(std::move(finding));
}

// counters/evaluate_ast.cpp: the constructor of EvaluateAST.
void check_accumulate(ArchitectureCheck& check, const Symbol& symbol, const Node& node,
                      const Symbol& operand) {
  const Accumulation mode = accumulation_of(node);
  if (mode == Accumulation::None || operand.kind == SymbolKind::Broken) return;
  if (operand.kind == SymbolKind::Input && operand.block.empty()) return;
  const Block* block = find_block(check.hardware, operand.block);
  if (block != nullptr && block->accumulates) return;
  constexpr std::string_view allowed = "SQ";
  if (operand.block == allowed) {
    if (block != nullptr && check.targeted) report_no_support(check, symbol, node, *block);
    return;
  }
  Finding finding = check.in_formula(Rule::InvalidAccumulate, symbol, node.name);
  finding.message = fmt::format("{} needs a hardware counter of block {}, but {} is {}",
                                name_of(mode), allowed, quote(operand.name), describe(operand));
  finding.consequence = "the profiler aborts";
  finding.help = operand.kind == SymbolKind::Derived
                     ? "accumulate the hardware counter, then compute: "
                       "reduce(accumulate(SQ_LEVEL_WAVES,HIGH_RES),sum)"
                     : fmt::format("use {} as it is", truncated(operand.name));
  check.report(std::move(finding));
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
