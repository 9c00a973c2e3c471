#include "base/format.hpp"
#include "base/text.hpp"
#include "check/rules/families.hpp"
#include "model/catalog/standard_metrics.hpp"
#include "model/expression/lexer.hpp"

namespace countercheck {
namespace {

constexpr const char* aborts = "aborts";

// counters/evaluate_ast.cpp: load_asts.
std::string what_the_profiler_makes_of(std::string_view name) {
  const Expression formula = parse_expression(name);
  const Token first = next_token(name, 0);
  const Token second = next_token(name, first.span.end);
  if (first.kind == TokenKind::Number && (formula.complete || second.kind == TokenKind::Name)) {
    return "reports a constant";
  }
  return slice(name, second.span) == "[" ? "reports the counter before the bracket" : aborts;
}

}  // namespace

void check_counter_names(ArchitectureCheck& check) {
  for (const Symbol* symbol : check.symbols) {
    const std::string_view name = symbol->name;
    if (symbol->is_metric && is_dispatch_value(name)) {
      Finding finding(Rule::InvalidName, symbol->site.counter->name.span, name);
      finding.message = fmt::format(
          "{} is a value of the dispatch, and this would change every metric that uses it",
          quote(name));
      finding.help = "give the metric another name";
      check.report(std::move(finding));
    }
    if (name.empty() || is_identifier(name) || symbol->is_metric) continue;
    const Span span = symbol->site.counter->name.span;
    const auto separator = name.find_first_of(request_separators);
    if (symbol->kind == SymbolKind::Hardware) {
      Finding finding(Rule::InvalidName, span, name);
      const std::string effect = what_the_profiler_makes_of(name);
      if (effect == aborts) finding.reach = Reach::Profiler;
      finding.message = fmt::format(
          "the profiler parses a hardware counter's name as an expression, and on {} it {}",
          quote(name), effect);
      finding.help =
          "use letters, digits and '_', with no digit first, and not reduce, select or "
          "accumulate";
      check.report(std::move(finding));
    } else if (separator != std::string_view::npos && check.targeted) {
      Finding finding(Rule::UnusableName, span, name);
      finding.message = fmt::format("{} cannot be requested: rocprofv3 splits names at {}",
                                    quote(name), quote(name.substr(separator, 1)));
      finding.help = "use only letters, digits and '_'";
      check.report(std::move(finding));
    }
  }
}

}  // namespace countercheck
