#include "rules/findings.hpp"

#include "catalog/architecture.hpp"

namespace countercheck {
namespace {

void name_architectures(std::string& text, const std::vector<std::string>& architectures) {
  const auto mark = text.find(these_architectures);
  if (mark != std::string::npos) text.replace(mark, 1, in_prose(architectures, 5));
}

}  // namespace

Diagnostic* Findings::open(Rule rule, Span span, std::string_view counter,
                           std::string_view architecture, std::uint32_t cause) {
  const auto place = std::make_tuple(span.begin, span.end, rule, cause);
  const auto known = by_place_.find(place);
  if (known != by_place_.end()) {
    last_ = known->second;
    auto& list = last_->architectures;
    const bool listed = architecture.empty() || (!list.empty() && list.back() == architecture);
    if (!listed) list.emplace_back(architecture);
    return nullptr;
  }
  if (diagnostics_.size() > max_findings) {
    last_ = &overflow_;
    return nullptr;
  }
  Diagnostic& diagnostic = diagnostics_.emplace_back();
  diagnostic.rule = rule;
  diagnostic.severity = info(rule).severity;
  diagnostic.span = span;
  diagnostic.counter = counter;
  if (!architecture.empty()) diagnostic.architectures.emplace_back(architecture);
  by_place_.emplace(place, &diagnostic);
  return last_ = &diagnostic;
}

Diagnostic* Findings::open(Rule rule, const Symbol& symbol, Span span) {
  return open(rule, span, symbol.name, symbol.site.architecture->value);
}

Diagnostic* Findings::open_in_formula(Rule rule, const Symbol& symbol, Span span) {
  return open(rule, symbol, locate(*symbol.site.definition, span));
}

Span Findings::locate(const Definition& definition, Span in_formula) {
  const YamlNode* scalar = definition.expression.node;
  return scalar_maps_.try_emplace(scalar, source_.text, *scalar)
      .first->second.to_source(in_formula);
}

Diagnostics Findings::take() {
  Diagnostics taken;
  taken.reserve(diagnostics_.size());
  for (Diagnostic& diagnostic : diagnostics_) {
    sort_architectures(diagnostic.architectures);
    name_architectures(diagnostic.message, diagnostic.architectures);
    name_architectures(diagnostic.help, diagnostic.architectures);
    taken.push_back(std::move(diagnostic));
  }
  return taken;
}

}  // namespace countercheck
