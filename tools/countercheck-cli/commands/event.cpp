#include "commands.hpp"
#include "driver/check.hpp"
#include "environment.hpp"
#include "output.hpp"
#include "report/json.hpp"
#include "rules/event_names.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace countercheck::cli {

int run_event(const Options& options) {
  std::vector<std::string_view> names;
  for (const std::string& argument : options.arguments) {
    if (starts_with(argument, papi_prefix)) {
      names.emplace_back(argument);
    } else {
      for (const auto item : split(argument, " ,;\t\n")) names.push_back(item);
    }
  }
  if (names.empty()) throw Error("name an event, such as rocp_sdk:::SQ_WAVES:device=0");
  const Settings settings = settings_of(options);
  const Target& target = *settings.target;
  Report report = start_report(target);
  check_extras(settings, report);
  EventResolver resolver(target);
  std::vector<EventVerdict> verdicts;
  for (const auto name : names) {
    verdicts.push_back(resolver.resolve(name, !starts_with(name, papi_prefix)));
    add_argument(report, std::string(name)).diagnostics = verdicts.back().diagnostics;
  }

  JsonWriter json = begin_json(report);
  json.key("events").begin_array();
  std::vector<std::vector<std::string>> rows;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const EventVerdict& verdict = verdicts[i];
    json.begin_object(JsonWriter::Layout::Inline).key("name").text(names[i]);
    json.key("status").text(name_of(verdict.status)).key("reason");
    (verdict.status == EventStatus::Ok ? json.null() : json.text(verdict.diagnostics[0].message))
        .end();
    rows.push_back({std::string(name_of(verdict.status)), printable(names[i])});
  }
  if (options.format == "json") {
    print(json.end().end().take());
  } else {
    print_findings(report, options);
    print(aligned(rows) + "(" + report.table_text + ")\n");
  }
  return exit_status(report, options);
}

}  // namespace countercheck::cli
