#include "check/rules/check.hpp"

#include "check/rules/wording.hpp"

namespace countercheck {
namespace {

std::vector<ShapeInference> shapes_on(const std::vector<Gpu>& gpus, const Scope& scope,
                                      const Hardware& hardware) {
  std::vector<ShapeInference> shapes;
  shapes.reserve(gpus.size());
  for (const Gpu& gpu : gpus) shapes.emplace_back(scope, hardware, gpu);
  return shapes;
}

std::deque<UnitInference> units_for(std::vector<ShapeInference>& shapes, const Scope& scope) {
  std::deque<UnitInference> units;
  for (ShapeInference& on_gpu : shapes) units.emplace_back(scope, on_gpu);
  return units;
}

}  // namespace

Span Check::locate(const Definition* definition, Span in_formula) {
  if (definition == nullptr) return in_formula;
  // A formula on trial is in no file, and its findings need only be told apart.
  const std::uint32_t start = definition->expression.span.begin;
  if (!neighbours) return {start + in_formula.begin, start + in_formula.end};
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
      shapes(shapes_on(gpus, names, hardware)),
      units(units_for(shapes, names)),
      faults(units.front(), target.release),
      advisor(names, target),
      advisor_on_metrics(names, target, NameKinds::CountersAndMetrics) {
  for (const Symbol* symbol : linked) {
    for (const Symbol* operand : symbol->operands) {
      if (operand != nullptr) is_used[operand->index] = true;
    }
  }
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
