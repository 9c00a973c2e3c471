#include "rules/check.hpp"

#include "rules/wording.hpp"

namespace countercheck {

Span Check::locate(const Definition* definition, Span in_formula) {
  if (definition == nullptr) return in_formula;
  const YamlNode* scalar = definition->expression.node;
  return scalar_maps.try_emplace(scalar, source.text, *scalar).first->second.to_source(in_formula);
}

Fix Check::replace_formula(const Definition* definition, Span part, const std::string& formula) {
  Fix fix{false, "Write " + formula, {{locate(definition, part), formula}}};
  const Field* field = definition != nullptr ? &definition->expression : nullptr;
  // Between braces, a comma would end a text that has no quotes.
  if (field != nullptr && field->node->in_flow && field->node->style == YamlStyle::Plain) {
    const Span whole = make_span(0, field->value.size());
    fix.edits = {
        {locate(definition, whole), '"' + edited(field->value, whole, {{part, formula}}) + '"'}};
  }
  return fix;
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
