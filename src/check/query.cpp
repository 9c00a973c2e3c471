#include "check/query.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/format.hpp"
#include "check/finish.hpp"
#include "check/rules/advice.hpp"
#include "check/rules/definitions.hpp"
#include "model/analysis/derivation.hpp"
#include "model/analysis/metrics.hpp"
#include "model/expression/lexer.hpp"

namespace countercheck {

namespace {

Findings findings_on_name(const std::vector<ResolvedQuery>& queries) {
  FindingCollector findings;
  for (const ResolvedQuery& query : queries) {
    const Span whole = make_span(0, query.text.size());
    Scope& scope = query.context->scope;
    if (query.symbol == nullptr) {
      Finding finding(Rule::UnknownCounter, whole);
      describe_missing(finding, query.text, scope);
      NameAdvisor(scope, *query.target, NameKinds::CountersAndMetrics).advise(finding, query.text);
      findings.report(std::move(finding), scope.architecture());
    } else if (query.symbol->provisional) {
      Finding finding(Rule::CounterOfLaterRelease, whole);
      describe_later_release(finding, query.text, *query.target);
      findings.report(std::move(finding), scope.architecture());
    }
  }
  return findings.take();
}

const char* advice_on_unresolved(const ResolvedQuery& query) {
  const Symbol* symbol = query.symbol;
  if (symbol != nullptr && symbol->provisional) return "pass that release's own table with --table";
  const bool is_in_own_table =
      query.target->table.file() != nullptr && symbol != nullptr && symbol->source == nullptr;
  return is_in_own_table
             ? "check the table with --standalone"
             : "a finding that is ignored, or made less than an error, still stands in its way";
}

bool has_error_in_parts(const Symbol& symbol, const Report& report) {
  std::set<std::pair<const Source*, std::string_view>> faulty;
  for (const FileReport& file : report.files) {
    for (const Diagnostic& diagnostic : file.diagnostics) {
      if (diagnostic.severity == Severity::Error) {
        faulty.emplace(file.source.get(), diagnostic.counter);
      }
    }
  }
  const std::vector<const Symbol*> parts = closure_of(symbol);
  return std::any_of(parts.begin(), parts.end(), [&](const Symbol* part) {
    // A counter whose architectures a fault hides has no source.
    const auto is_named = [&](const auto& one) { return one.second == part->name; };
    return faulty.count({part->source, part->name}) > 0 ||
           (part->kind == SymbolKind::Broken &&
            std::any_of(faulty.begin(), faulty.end(), is_named));
  });
}

}  // namespace

std::vector<ResolvedQuery> resolve_query(const std::string& text,
                                         const std::vector<std::string>& architectures,
                                         const Settings& settings, Report& report,
                                         const Inputs& inputs, DefinitionKind defined_as) {
  const Target& target = *settings.target;
  const auto formula = std::make_shared<const Source>(make_source("<expression>", text));
  std::vector<ResolvedQuery> queries;
  std::vector<FormulaInScope> uses;
  for (const std::string& architecture : architectures) {
    ResolvedQuery& query = queries.emplace_back();
    query.text = text;
    query.target = settings.target;
    query.context = std::make_unique<ArchitectureContext>(target, architecture, nullptr, inputs);
    Scope& scope = query.context->scope;
    query.symbol = scope.resolve(text);
    if (query.symbol == nullptr && why_metric_is_missing(text, scope).empty()) {
      query.symbol = scope.resolve_for_metric(text);
    }
    if (query.symbol != nullptr || is_identifier(text)) continue;
    query.formula = formula;
    query.symbol = &scope.add_formula(*formula, defined_as);
    uses.push_back({scope, *query.symbol});
  }

  Report own;
  report_on_argument(own, text, merge(findings_on_name(queries)), settings);
  if (!uses.empty()) {
    FileReport file = finish({{formula, {}}},
                             {{settings, check_formula(*formula, uses, target, settings.purpose)}});
    if (!file.diagnostics.empty()) own.files.push_back(std::move(file));
  }
  for (ResolvedQuery& query : queries) query.has_errors = has_errors(own);
  report.files.insert(report.files.end(), own.files.begin(), own.files.end());
  return queries;
}

bool require_resolved(const ResolvedQuery& query, const Settings& settings, Report& report) {
  if (query.is_resolved()) return true;
  if (query.has_errors || (query.symbol != nullptr && has_error_in_parts(*query.symbol, report))) {
    return false;
  }
  const std::string& architecture = query.context->scope.architecture();
  const CannotCompute reason(
      fmt::format("{} cannot be computed{}: {}", quote(query.text),
                  architecture.empty() ? "" : " on " + truncated(architecture),
                  query.symbol != nullptr ? why_unresolved(*query.symbol) : "it does not exist"),
      advice_on_unresolved(query));
  report_not_computable(report, query.text, make_span(0, query.text.size()), reason, settings);
  return false;
}

}  // namespace countercheck
