#include "driver/check.hpp"

#include <algorithm>

#include "rules/check.hpp"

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

void check_document(const DocumentPtr& document, const Target& target, Report& report) {
  Verdict verdict = check_definitions(*document, target);
  if (verdict.standalone && (target.standalone || report.files.empty())) {
    report.table = "standalone";
    report.table_text = "standalone table";
  } else if (!target.standalone && report.table == "standalone") {
    const Report usual = start_report(target);
    report.table = usual.table;
    report.table_text = usual.table_text;
  }
  for (std::string& name : verdict.architectures) report.architectures.push_back(std::move(name));
  sort_architectures(report.architectures);
  report.files.push_back(
      {{document, &document->source}, std::move(verdict.diagnostics), document->counters.size()});
}

void check_extras(const Target& target, Report& report) {
  Target added_to_table = target;
  added_to_table.standalone = false;
  for (const DocumentPtr& extra : target.extras) {
    const auto is_it = [&](const FileReport& file) { return file.source.get() == &extra->source; };
    if (std::any_of(report.files.begin(), report.files.end(), is_it)) continue;
    Diagnostics found = check_definitions(*extra, added_to_table).diagnostics;
    const auto is_mild = [](const Diagnostic& one) { return one.severity != Severity::Error; };
    found.erase(std::remove_if(found.begin(), found.end(), is_mild), found.end());
    if (!found.empty()) report.files.push_back({{extra, &extra->source}, std::move(found), 0});
  }
}

FileReport& add_argument(Report& report, const std::string& argument) {
  report.files.push_back({std::make_shared<Source>(make_source("<argument>", argument)), {}, 0});
  return report.files.back();
}

}  // namespace countercheck
