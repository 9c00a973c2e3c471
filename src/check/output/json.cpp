#include "check/output/json.hpp"

#include "base/json.hpp"
#include "check/output/json_parts.hpp"

namespace countercheck {

std::string render_json(const Report& report, const CheckAdditions& additions) {
  Json json = report_as_json(report);
  if (additions.statistics) {
    json["statistics"] = array_of(tally_rules(report), [](const RuleTally& tally) -> Json {
      return {{"rule", info(tally.rule).id},
              {"severity", name_of(tally.severity)},
              {"count", tally.count},
              {"fixable", tally.fixable}};
    });
  }
  if (additions.diff) json["diff"] = *additions.diff;
  return json_document(json);
}

}  // namespace countercheck
