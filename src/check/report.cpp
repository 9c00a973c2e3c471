#include "check/report.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace countercheck {

Report start_report(const Target& target) {
  Report report;
  report.rocm = target.release.name;
  report.releases = {target.release.name};
  const TableFile* table = target.table.file();
  report.table = table != nullptr ? table->path : "built-in";
  report.table_texts = {describe_table_and_rules(target)};
  report.architectures = target.architectures;
  // The GPUs of a whole machine have no names to speak of.
  if (target.gpus.size() == 1 || !target.device_count) {
    for (const Gpu& gpu : target.gpus) {
      if (is_targeted(target, gpu.architecture)) report.gpus.push_back(gpu.name);
    }
  }
  return report;
}

void add_targets_of(Report& report, const Report& other) {
  for (const auto list : {&Report::releases, &Report::gpus, &Report::table_texts}) {
    std::vector<std::string>& own = report.*list;
    for (const std::string& item : other.*list) {
      if (std::find(own.begin(), own.end(), item) == own.end()) own.push_back(item);
    }
  }
}

std::string describe_tables(const Report& report) {
  const auto is_built_in = [](const std::string& text) { return starts_with(text, "built-in"); };
  const std::vector<std::string>& texts = report.table_texts;
  if (texts.size() < 2 || !std::all_of(texts.begin(), texts.end(), is_built_in)) return join(texts);
  return "built-in tables of " + describe_releases(report.releases);
}

std::vector<RuleTally> tally_rules(const Report& report) {
  std::map<std::pair<std::string_view, Severity>, RuleTally> by_id;
  for (const FileReport& file : report.files) {
    for (const Diagnostic& one : file.diagnostics) {
      RuleTally& tally =
          by_id.try_emplace({info(one.rule).id, one.severity}, RuleTally{one.rule, one.severity})
              .first->second;
      ++tally.count;
      if (file.is_named && has_safe_fix(one)) ++tally.fixable;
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
