#include "commands.hpp"
#include "driver/check.hpp"
#include "output.hpp"
#include "report/json.hpp"

namespace countercheck::cli {

int run_list(const Options& options) {
  if (options.format == "json") {
    JsonWriter json = begin_json(start_report(Target{}));
    json.key("rules").begin_array();
    for (const RuleInfo& rule : all_rules()) {
      json.begin_object(JsonWriter::Layout::Inline).key("id").text(rule.id);
      json.key("severity").text(name_of(rule.severity)).key("summary").text(rule.summary).end();
    }
    print(json.end().end().take());
    return success;
  }
  std::vector<std::vector<std::string>> rows;
  for (const RuleInfo& rule : all_rules()) {
    rows.push_back(
        {std::string(rule.id), std::string(name_of(rule.severity)), std::string(rule.summary)});
  }
  print(aligned(rows));
  return success;
}

}  // namespace countercheck::cli
