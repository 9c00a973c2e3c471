#include "driver/query.hpp"

#include <fmt/core.h>

#include "driver/check.hpp"
#include "expression/lexer.hpp"
#include "rules/advice.hpp"
#include "rules/definitions.hpp"

namespace countercheck {
namespace {

constexpr const char* expression_name = "<expression>";

Diagnostic& add_about(Report& report, const std::string& text, Rule rule, std::string message) {
  return add(add_argument(report, text).diagnostics, rule, make_span(0, text.size()),
             std::move(message));
}

}  // namespace

ResolvedQuery resolve_query(const std::string& text, const std::string& architecture,
                            const Target& target, Report& report, const Inputs& inputs) {
  ResolvedQuery subject;
  subject.context = std::make_unique<ArchitectureContext>(target, architecture, nullptr, inputs);
  const Symbol* symbol = subject.context->scope.resolve(text);
  if (symbol == nullptr && is_identifier(text)) {
    Diagnostic& missing =
        add_about(report, text, Rule::UnknownCounter,
                  fmt::format("{} does not exist on {}", quote(text), truncated(architecture)));
    missing.architectures = {architecture};
    NameAdvisor(subject.context->scope, target).advise(missing, text);
    subject.exists = false;
    return subject;
  }
  if (symbol == nullptr) {
    subject.expression = std::make_shared<const Source>(make_source(expression_name, text));
    symbol = &subject.context->scope.add_formula(*subject.expression);
    report.files.push_back({subject.expression,
                            check_formula(*subject.expression, {{subject.context->scope, *symbol}},
                                          target, Purpose::StockProfiler),
                            0});
  }
  if (symbol->provisional) {
    describe_later_release(add_about(report, text, Rule::CounterOfLaterRelease, {}), text, target);
  }
  if (symbol->resolved) {
    subject.symbol = symbol;
  } else if (count(report, Severity::Error) == 0) {
    add_about(report, text, Rule::UnknownCounter,
              fmt::format("{} cannot be computed on {}: a formula that it needs is broken",
                          quote(text), truncated(architecture)))
        .help = "check the table with --standalone";
  }
  return subject;
}

}  // namespace countercheck
