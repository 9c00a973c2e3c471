#include "project/fix/fix_files.hpp"

#include <map>
#include <utility>

#include "base/files.hpp"
#include "model/expression/expression.hpp"

namespace countercheck {
namespace {

// What the readers and the parser of formulas find. No setting or ignore comment hides any of it.
Diagnostics faults_of_form(const Parsed& parsed) {
  if (const auto* list = std::get_if<CounterList>(&parsed)) return list->diagnostics;
  const Document& document = *std::get<DocumentPtr>(parsed);
  Diagnostics faults = document.diagnostics;
  for (const Counter* counter : counters_and_metrics(document)) {
    for (const Definition& definition : counter->definitions) {
      if (!definition.expression) continue;
      for (Diagnostic& fault : parse_expression(definition.expression.value).faults) {
        fault.counter = counter->name.value;
        faults.push_back(std::move(fault));
      }
    }
  }
  return faults;
}

// The report has its own order, and other files too.
std::vector<Diagnostics> findings_of_each(const std::vector<FileToCheck>& files, Report report) {
  std::multimap<std::string, FileReport*> by_path;
  for (FileReport& file : report.files) by_path.emplace(absolute_path(file.source->name), &file);
  std::vector<Diagnostics> findings(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (files[i].given_as == GivenAs::Arguments) continue;
    const Source& source = source_of(files[i].parsed);
    for (auto [one, end] = by_path.equal_range(absolute_path(source.name)); one != end; ++one) {
      if (one->second->source->text != source.text) continue;
      findings[i] = std::move(one->second->diagnostics);
      by_path.erase(one);
      break;
    }
  }
  return findings;
}

}  // namespace

FixedFiles settle_fixes(std::vector<FileToCheck> files) {
  std::vector<std::string> originals;
  originals.reserve(files.size());
  for (const FileToCheck& file : files) originals.push_back(source_of(file.parsed).text);

  FixedFiles fixed;
  ReferencedFiles referenced;
  // The text that was last tried is mostly the one to check, and is then not parsed again.
  const auto with_text = [&](std::size_t i, const std::string& text) -> const Parsed& {
    if (source_of(files[i].parsed).text != text) set_text(files[i], text, referenced);
    return files[i].parsed;
  };
  FixChecks checks;
  bool is_first_check = true;
  checks.diagnose_all = [&](const std::vector<Fixed>& texts) {
    for (std::size_t i = 0; i < files.size(); ++i) with_text(i, texts[i].text);
    Report report = check_together(files);
    if (std::exchange(is_first_check, false)) fixed.before = report;
    fixed.errors_left = count(report, Severity::Error);
    return findings_of_each(files, std::move(report));
  };
  checks.check_syntax = [&](std::size_t i, const std::string& text) {
    return faults_of_form(with_text(i, text));
  };
  fixed.texts = apply_safe_fixes(std::move(originals), checks);
  return fixed;
}

}  // namespace countercheck
