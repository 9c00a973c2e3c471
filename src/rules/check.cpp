#include "rules/check.hpp"

namespace countercheck {

Span Check::locate(const Definition* definition, Span in_formula) {
  if (definition == nullptr) return in_formula;
  const YamlNode* scalar = definition->expression.node;
  return scalar_maps.try_emplace(scalar, source.text, *scalar).first->second.to_source(in_formula);
}

ArchitectureCheck::ArchitectureCheck(Check& whole, Scope& names)
    : file(whole),
      scope(names),
      targeted(is_targeted(whole.target, names.architecture())),
      hardware(hardware_of(names.architecture(), whole.target.release)) {}

Finding ArchitectureCheck::in_formula(Rule rule, const Symbol& symbol, Span span) {
  return {rule, file.locate(symbol.site.definition, span), symbol.name};
}

std::optional<FindingId> ArchitectureCheck::report(Finding finding) {
  return file.findings.report(std::move(finding), scope.architecture());
}

}  // namespace countercheck
