#include "definitions/readers.hpp"

namespace countercheck {

DocumentPtr make_expression_document(const std::string& name, std::string expression,
                                     const std::vector<std::string>& architectures) {
  auto document = std::make_shared<Document>();
  document->format = DefinitionFormat::Expression;
  document->source = make_source("<expression>", std::move(expression));
  const auto scalar = [&](std::string value, Span span) {
    YamlNode& node = document->yaml.nodes.emplace_back();
    node.kind = YamlKind::Scalar;
    node.value = std::move(value);
    node.span = node.site = span;
    return field_of(node);
  };
  const std::string& text = document->source.text;
  Counter& counter = document->counters.emplace_back();
  counter.name = scalar(name, {});
  Definition& definition = counter.definitions.emplace_back();
  definition.expression = scalar(text, make_span(0, text.size()));
  for (const std::string& architecture : architectures) {
    definition.architectures.push_back(scalar(architecture, {}));
  }
  document->yaml.root = counter.node = definition.node = definition.expression.node;
  return document;
}

}  // namespace countercheck
