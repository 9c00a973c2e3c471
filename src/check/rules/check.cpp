#include "check/rules/check.hpp"

#include "check/rules/wording.hpp"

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

ScopeFacts::ScopeFacts(Scope& names, const Target& target)
    : scope(names),
      linked(names.linked()),
      is_used(names.size()),
      hardware(hardware_of(names.architecture(), target.release)),
      gpus(gpus_for(target, names.architecture())),
      faults(names, target.release),
      advisor(names, target),
      advisor_on_metrics(names, target, NameKinds::CountersAndMetrics) {
  for (const Symbol* symbol : linked) {
    for (const Symbol* operand : symbol->operands) {
      if (operand != nullptr) is_used[operand->index] = true;
    }
  }
  for (const Gpu& gpu : gpus) shapes.emplace_back(scope, hardware, gpu);
}

ArchitectureCheck::ArchitectureCheck(Check& whole, ScopeFacts& known)
    : file(whole), facts(known), targeted(is_targeted(whole.target, known.scope.architecture())) {}

Finding ArchitectureCheck::in_formula(Rule rule, const Symbol& symbol, Span span) {
  return {rule, file.locate(symbol.site.definition, span), symbol.name};
}

std::optional<FindingId> ArchitectureCheck::report(Finding finding) {
  return file.findings.report(std::move(finding), scope.architecture());
}

}  // namespace countercheck
