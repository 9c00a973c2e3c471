#include "check/report.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace countercheck {

Report start_report(const Target& target) {
  Report report;
  add_target(report, target);
  report.architectures = target.architectures;
  return report;
}

void add_target(Report& report, const Target& target, FileRole role) {
  const auto add_once = [](std::vector<std::string>& items, const std::string& item) {
    if (std::find(items.begin(), items.end(), item) == items.end()) items.push_back(item);
  };
  const TableFile* file = target.table.file();
  const bool is_replaced = role == FileRole::Table;
  report.rocm = target.release.name;
  report.table = is_replaced ? "standalone" : file != nullptr ? file->path : "built-in";
  report.has_only_built_in_tables &= !is_replaced && file == nullptr;
  add_once(report.releases, target.release.name);
  add_once(report.table_texts, is_replaced ? "standalone table" : describe_table_and_rules(target));
  // The GPUs of a whole machine have no names to speak of.
  if (target.gpus.size() > 1 && target.device_count) return;
  for (const Gpu& gpu : target.gpus) {
    if (is_targeted(target, gpu.architecture)) add_once(report.gpus, gpu.name);
  }
}

std::string describe_tables(const Report& report) {
  if (!report.older_releases.empty() && report.has_only_built_in_tables) {
    std::vector<std::string> releases = report.releases;
    std::replace(releases.begin(), releases.end(), std::string("latest"),
                 report.older_releases.front() + " to latest");
    return "built-in tables of ROCm " + in_prose(releases, releases.size());
  }
  if (report.table_texts.size() < 2 || !report.has_only_built_in_tables) {
    return join(report.table_texts);
  }
  return "built-in tables of " + describe_releases(report.releases);
}

std::size_t count_unchecked(const Report& report) {
  std::size_t total = 0;
  for (const FileReport& file : report.files) {
    for (const Diagnostic& one : file.diagnostics) {
      total += one.rule == Rule::UncheckedArgument ? 1 : 0;
    }
  }
  return total;
}

std::vector<RuleTally> tally_rules(const Report& report) {
  std::map<std::pair<std::string_view, Severity>, RuleTally> by_id;
  for (const FileReport& file : report.files) {
    for (const Diagnostic& one : file.diagnostics) {
      RuleTally& tally =
          by_id.try_emplace({info(one.rule).id, one.severity}, RuleTally{one.rule, one.severity})
              .first->second;
      ++tally.count;
      if (file.is_named && has_fix(one, FixChoice::Safe)) ++tally.fixable;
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
