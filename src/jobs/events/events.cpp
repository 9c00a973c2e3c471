#include "jobs/events/events.hpp"

#include "base/error.hpp"
#include "base/text_table.hpp"
#include "check/definition_files.hpp"
#include "check/finish.hpp"
#include "check/merge.hpp"
#include "check/output/json_parts.hpp"
#include "check/rules/errata.hpp"
#include "jobs/events/event_name.hpp"
#include "model/analysis/context.hpp"

namespace countercheck {

namespace {

void add_errata(std::string_view name, const Target& target, Diagnostics& diagnostics) {
  const Span counter = parse_event_name(name, syntax_of(name)).counter;
  FindingCollector findings;
  for (const std::string& architecture : target.architectures) {
    ArchitectureContext context(target, architecture);
    const Symbol* symbol = context.scope.resolve(slice(name, counter));
    if (symbol == nullptr || !symbol->resolved) continue;
    KnownFaults faults(context.units, target.release);
    for (Finding& finding :
         ErrataCheck(context.scope, target, faults).findings_on(*symbol, counter)) {
      findings.report(std::move(finding), architecture);
    }
  }
  for (Diagnostic& one : merge(findings.take())) diagnostics.push_back(std::move(one));
}

}  // namespace

EventsOutcome judge_events(const std::vector<std::string>& arguments, const Settings& settings) {
  EventsOutcome outcome{report_on_extras(settings), {}};
  EventResolver resolver(*settings.target);
  for (const std::string& argument : arguments) {
    const std::vector<std::string_view> names = split_event_list(argument);
    for (const auto name : names) {
      EventVerdict verdict = resolver.resolve(name, syntax_of(name));
      const bool exists = verdict.status == EventStatus::Ok;
      if (!exists && contains(name, ",")) {
        verdict.diagnostics.front().help =
            "only a comma right before 'rocp_sdk:::' separates events: leave out spaces, a last "
            "comma, and the events of other components";
      }
      outcome.events.push_back(
          {std::string(name), verdict.status, exists ? "" : verdict.diagnostics.front().message});
      if (exists) add_errata(name, *settings.target, verdict.diagnostics);
      report_on_argument(outcome.report, std::string(name), std::move(verdict.diagnostics),
                         settings);
    }
    if (names.size() > 1) {
      report_on_argument(outcome.report, argument, resolver.check_slots(argument, names), settings);
    }
  }
  if (outcome.events.empty()) throw Error("name an event, such as rocp_sdk:::SQ_WAVES:device=0");
  return outcome;
}

std::string render_text(const EventsOutcome& outcome) {
  TableRows rows;
  for (const JudgedEvent& event : outcome.events) {
    rows.push_back({std::string(name_of(event.status)), printable(event.name)});
  }
  return aligned(rows) + "(" + describe_tables(outcome.report) + ")\n";
}

std::string render_json(const EventsOutcome& outcome) {
  const auto convert = [](const JudgedEvent& event) -> Json {
    return {{"name", event.name},
            {"status", name_of(event.status)},
            {"reason", json_text_or_null(event.reason)}};
  };
  return report_with(outcome.report, "events", array_of(outcome.events, convert));
}

}  // namespace countercheck
