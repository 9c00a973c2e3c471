#include "driver/check.hpp"

#include <algorithm>

#include "rules/check.hpp"
#include "rules/ignores.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

bool is_same_file(const std::string& a, const std::string& b) {
  return is_file(a) && real_path(a) == real_path(b);
}

Checked check_document(const DocumentPtr& document, const Target& target,
                       const Severities& severities) {
  Verdict verdict = check_definitions(*document, target);
  apply_ignores(document->source, document->yaml, verdict.diagnostics, [&] {
    Target any = target;
    any.architectures.clear();
    any.gpus.clear();
    return check_definitions(*document, any).diagnostics;
  });
  apply_severities(severities, verdict.diagnostics);
  return {
      {{document, &document->source}, std::move(verdict.diagnostics), document->counters.size()},
      document,
      {},
      std::move(verdict.architectures),
      verdict.standalone};
}

}  // namespace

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

Checked check_text(const std::string& name, std::string text, const Settings& settings) {
  Target target = *settings.target;
  // An extra file itself sees only those before it.
  const auto is_it = [&](const DocumentPtr& extra) {
    return is_same_file(name, extra->source.name);
  };
  target.extras.erase(std::find_if(target.extras.begin(), target.extras.end(), is_it),
                      target.extras.end());
  Checked checked =
      check_document(read_document(name, std::move(text)), target, settings.severities);
  checked.target = std::make_shared<const Target>(std::move(target));
  return checked;
}

void add_to_report(Report& report, const Checked& checked) {
  Report own = start_report(*checked.target);
  if (checked.standalone) {
    own.table = "standalone";
    own.table_text = "standalone table";
  }
  if (report.files.empty()) {
    report.rocm = own.rocm;
    report.table = own.table;
    report.table_text = own.table_text;
    report.gpu = own.gpu;
  } else {
    if (!contains(report.table_text, own.table_text)) report.table_text += ", " + own.table_text;
    if (report.gpu != own.gpu) report.gpu.clear();
  }
  report.architectures.insert(report.architectures.end(), checked.architectures.begin(),
                              checked.architectures.end());
  sort_architectures(report.architectures);
  report.files.push_back(checked.file);
}

void check_extras(const Settings& settings, Report& report) {
  Target added_to_table = *settings.target;
  added_to_table.standalone = false;
  for (const DocumentPtr& extra : added_to_table.extras) {
    const auto is_it = [&](const FileReport& file) {
      return is_same_file(file.source->name, extra->source.name);
    };
    if (std::any_of(report.files.begin(), report.files.end(), is_it)) continue;
    Diagnostics found = check_document(extra, added_to_table, settings.severities).file.diagnostics;
    const auto is_mild = [](const Diagnostic& one) { return one.severity != Severity::Error; };
    found.erase(std::remove_if(found.begin(), found.end(), is_mild), found.end());
    if (!found.empty()) report.files.push_back({{extra, &extra->source}, std::move(found), 0});
  }
}

void apply_severities(const Severities& severities, Diagnostics& diagnostics) {
  if (severities.empty()) return;
  Diagnostics kept;
  for (Diagnostic& diagnostic : diagnostics) {
    const auto configured = severities.find(diagnostic.rule);
    const auto severity = configured != severities.end() ? configured->second : diagnostic.severity;
    if (!severity) continue;
    diagnostic.severity = *severity;
    kept.push_back(std::move(diagnostic));
  }
  diagnostics = std::move(kept);
}

FileReport& add_argument(Report& report, const std::string& argument) {
  report.files.push_back({std::make_shared<Source>(make_source("<argument>", argument)), {}, 0});
  return report.files.back();
}

}  // namespace countercheck
