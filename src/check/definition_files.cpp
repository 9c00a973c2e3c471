#include "check/definition_files.hpp"

#include <algorithm>
#include <set>

#include "base/files.hpp"
#include "check/older_releases.hpp"
#include "model/catalog/architecture.hpp"

namespace countercheck {
namespace {

Verdict verdict_on(const DocumentPtr& document, FileRole role, Target target, Purpose purpose) {
  const std::optional<std::size_t> place = place_among_extras(target, *document);
  if (!place) return check_definitions(*document, role, target, purpose);
  target.extras[*place] = document;
  if (role == FileRole::Table) return check_definitions(*document, role, target, purpose);
  return std::move(check_extra_files(target, purpose)[*place]);
}

void add_verdict(Judgement& use, Verdict verdict, const Target& target) {
  for (Finding& finding : verdict.findings) {
    finding.target = &target;
    use.findings.push_back(std::move(finding));
  }
  use.architectures = std::move(verdict.architectures);
  use.is_whole_table = verdict.is_whole_table;
}

// On every architecture that the file lists.
std::function<Findings()> on_any_hardware(const DocumentPtr& document, FileRole role,
                                          const Settings& settings) {
  return [document, role, targets = all_targets(settings), purpose = settings.purpose] {
    return judge_on_each(targets, [&](Target target) {
      target.architectures.clear();
      target.gpus.clear();
      return verdict_on(document, role, std::move(target), purpose).findings;
    });
  };
}

std::function<Findings(const Target&)> on_one_target(const DocumentPtr& document, FileRole role,
                                                     Purpose purpose) {
  return [=](const Target& target) { return verdict_on(document, role, target, purpose).findings; };
}

}  // namespace

std::optional<std::size_t> place_among_extras(const Target& target, const Document& document) {
  for (std::size_t i = 0; i < target.extras.size(); ++i) {
    if (target.extras[i].get() == &document) return i;
  }
  for (std::size_t i = 0; i < target.extras.size(); ++i) {
    if (is_same_file(target.extras[i]->source.name, document.source.name)) return i;
  }
  return std::nullopt;
}

FileRole role_in(const Settings& settings, const Document& document) {
  const Target& target = *settings.target;
  const TableFile* table = target.table.file();
  if (target.standalone || (table != nullptr && is_same_file(table->path, document.source.name))) {
    return FileRole::Table;
  }
  return place_among_extras(target, document) ? FileRole::Extra : FileRole::Unknown;
}

Judgement judge_definitions(const DocumentPtr& document, FileRole role, const Settings& settings) {
  Judgement use{settings, {}};
  for (const auto& target : all_targets(settings)) {
    add_verdict(use, verdict_on(document, role, *target, settings.purpose), *target);
  }
  use.on_any_target = on_any_hardware(document, role, settings);
  use.on_older_release = on_one_target(document, role, settings.purpose);
  use.document = document.get();
  return use;
}

std::vector<Judgement> judge_extras(const Settings& settings, const Inputs& inputs) {
  std::vector<Judgement> uses;
  for (const DocumentPtr& extra : settings.target->extras) {
    uses.push_back({settings, {}});
    uses.back().on_any_target = on_any_hardware(extra, FileRole::Extra, settings);
    uses.back().on_older_release = on_one_target(extra, FileRole::Extra, settings.purpose);
    uses.back().document = extra.get();
  }
  for (const auto& target : uses.empty() ? Targets() : all_targets(settings)) {
    std::vector<Verdict> verdicts = check_extra_files(*target, settings.purpose, inputs);
    for (std::size_t i = 0; i < uses.size(); ++i) {
      add_verdict(uses[i], std::move(verdicts[i]), *target);
    }
  }
  return uses;
}

FileFacts facts_of(const DocumentPtr& document) {
  return {{{document, &document->source}, {}, document->counters.size(), document->metrics.size()},
          &document->yaml};
}

FileFacts facts_of_supporting(const DocumentPtr& document) {
  FileFacts facts{{{document, &document->source}, {}}, &document->yaml};
  facts.report.is_named = false;
  facts.report.is_supporting = true;
  return facts;
}

void add_targets_of(Report& report, const Judgement& use) {
  for (const auto& target : all_targets(use.settings)) {
    add_target(report, *target, use.is_whole_table ? FileRole::Table : FileRole::Unknown);
  }
  report.architectures.insert(report.architectures.end(), use.architectures.begin(),
                              use.architectures.end());
  sort_architectures(report.architectures);
}

Report check_definition_file(const DocumentPtr& document, FileRole role, const Settings& settings) {
  Judgement use = judge_definitions(document, role, settings);
  Report report;
  report.older_releases = add_older_releases(use, document->source, false);
  add_targets_of(report, use);
  report.files.push_back(finish(facts_of(document), {std::move(use)}));
  return report;
}

void check_extras(Report& report, const Settings& settings, NeededCounters* needed,
                  const Inputs& inputs) {
  std::vector<Judgement> uses = judge_extras(settings, inputs);
  std::set<std::string> seen;
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const DocumentPtr& extra = settings.target->extras[i];
    if (!seen.insert(absolute_path(extra->source.name)).second) continue;
    FileReport file = finish(facts_of_supporting(extra), {std::move(uses[i])}, needed);
    if (!file.diagnostics.empty()) report.files.push_back(std::move(file));
  }
}

Report report_on_extras(Settings settings) {
  settings.purpose = Purpose::WithoutDuplicates;
  Report report = start_report(*settings.target);
  check_extras(report, settings);
  return report;
}

}  // namespace countercheck
