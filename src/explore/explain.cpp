#include "explore/explain.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/error.hpp"
#include "base/format.hpp"
#include "check/definition_files.hpp"
#include "model/analysis/metrics.hpp"
#include "model/catalog/architecture.hpp"
#include "model/evaluate/bindings.hpp"

namespace countercheck {

namespace {

// The architectures that have every name of a counter or an expression.
std::vector<std::string> architectures_for(const Target& target, const std::string& subject) {
  std::vector<std::string> found = architectures_with(target, subject);
  if (!found.empty()) return found;
  found = architectures_with_counters(target);
  const Expression formula = parse_expression(subject);
  std::unordered_set<std::string_view> seen;
  for (const Node& node : formula.nodes) {
    const auto name = slice(subject, node.name);
    if (!refers_to_counter(node.kind) || !seen.insert(name).second || found.empty()) continue;
    const auto having = architectures_with(target, name);
    const auto lacks = [&](const std::string& architecture) {
      return std::find(having.begin(), having.end(), architecture) == having.end();
    };
    found.erase(std::remove_if(found.begin(), found.end(), lacks), found.end());
  }
  return found;
}

std::vector<std::string> architectures_to_show(const Target& target,
                                               const std::vector<std::string>& having) {
  if (!target.architectures.empty()) return target.architectures;
  const bool usual = having.empty() || std::count(having.begin(), having.end(), usual_architecture);
  if (usual) return {usual_architecture};
  const auto has_gpu = [](const std::string& name) {
    return gpus_of(name).front().topology.has_value();
  };
  const auto known = std::find_if(having.rbegin(), having.rend(), has_gpu);
  return {known != having.rend() ? *known : having.back()};
}

Explanation explanation_of(const ResolvedQuery& query, Users users) {
  ArchitectureContext& context = *query.context;
  Explanation explanation;
  explanation.title = query.text;
  explanation.derivation = derive(context, *query.symbol);
  explanation.value = fixed_value(context, *query.symbol);
  explanation.examples = examples_for(*query.symbol, context);
  if (users == Users::Listed) explanation.users = users_of(context, *query.symbol);
  return explanation;
}

void note_missing_expansion(const std::string& subject, const Settings& settings, Report& report) {
  Diagnostic note = make_diagnostic(
      Rule::LimitExceeded, {},
      fmt::format("the expanded formula of {} is over 100 kB, and is left out", quote(subject)));
  note.severity = Severity::Note;
  report_on_argument(report, subject, {note}, settings);
}

/// A counter or an expression that the user asks about.
struct Subject {
  std::vector<std::string> having;     ///< The architectures that have it.
  std::vector<ResolvedQuery> queries;  ///< One for each architecture that is shown.
  Report findings;
};

void add_subject(Subject& subject, Users users, const Settings& settings, ExplainOutcome& outcome) {
  Report& report = outcome.report;
  report.files.insert(report.files.end(), subject.findings.files.begin(),
                      subject.findings.files.end());
  const std::string text = subject.queries.front().text;
  bool is_too_long = false;
  for (ResolvedQuery& query : subject.queries) {
    if (!require_resolved(query, settings, report)) continue;
    Explanation explanation = explanation_of(query, users);
    explanation.architectures = subject.having;
    is_too_long |= !explanation.derivation.expanded;
    outcome.counters.push_back({std::move(query), std::move(explanation)});
  }
  if (is_too_long) note_missing_expansion(text, settings, report);
}

}  // namespace

ExplainOutcome explain(const std::vector<std::string>& subjects, Users users, Settings settings) {
  settings = with_target(settings, described(*settings.target));
  settings.purpose = Purpose::WithoutDuplicates;
  const Target& target = *settings.target;
  ExplainOutcome outcome{start_report(target), {}};
  std::vector<Subject> resolved;
  NeededCounters needed;
  needed.wants_every_error = true;
  for (const std::string& text : subjects) {
    if (is_set_name(text)) {
      throw Error(
          fmt::format("{0} is a set: 'countercheck list {0}' names its metrics", truncated(text)));
    }
    Subject& subject = resolved.emplace_back();
    subject.having = architectures_for(target, text);
    const auto shown = architectures_to_show(target, subject.having);
    subject.queries = resolve_query(text, shown, settings, subject.findings);
    for (const ResolvedQuery& query : subject.queries) {
      // One name may have another formula, and so other parts, on each architecture.
      NeededCounters own;
      if (query.symbol != nullptr) add_needed(own, *query.symbol);
      needed.counters.merge(own.counters);
    }
    needed.architectures.insert(needed.architectures.end(), shown.begin(), shown.end());
  }
  check_extras(outcome.report, settings, &needed);
  for (Subject& subject : resolved) add_subject(subject, users, settings, outcome);
  return outcome;
}

}  // namespace countercheck
