#include "driver/check.hpp"

#include "rules/check.hpp"

namespace countercheck {

Report start_report(const Target& target) {
  Report report;
  report.rocm = target.release.name;
  const Document* table = target.table.document();
  report.table = table != nullptr ? table->source.name : "built-in";
  report.table_text = describe_table(target);
  report.architectures = target.architectures;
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

}  // namespace countercheck
