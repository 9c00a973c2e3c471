#include "driver/report.hpp"

#include <algorithm>
#include <map>

namespace countercheck {

Report start_report(const Target& target) {
  Report report;
  report.rocm = target.release.name;
  const Document* table = target.table.document();
  report.table = table != nullptr ? table->source.name : "built-in";
  report.table_text = describe_table(target);
  report.architectures = target.architectures;
  if (target.gpus.size() == 1) report.gpu = target.gpus.front().name;
  return report;
}

std::vector<RuleTally> tally_rules(const Report& report) {
  std::map<std::pair<std::string_view, Severity>, RuleTally> by_id;
  for (const FileReport& file : report.files) {
    for (const Diagnostic& one : file.diagnostics) {
      RuleTally& tally =
          by_id.try_emplace({info(one.rule).id, one.severity}, RuleTally{one.rule, one.severity})
              .first->second;
      ++tally.count;
      if (one.fix && one.fix->safe) ++tally.fixable;
    }
  }
  std::vector<RuleTally> tallies;
  tallies.reserve(by_id.size());
  for (const auto& [key, tally] : by_id) tallies.push_back(tally);
  std::stable_sort(tallies.begin(), tallies.end(), [](const RuleTally& a, const RuleTally& b) {
    return std::pair(a.count, a.severity) > std::pair(b.count, b.severity);
  });
  return tallies;
}

}  // namespace countercheck
