#include "check/rules/definitions.hpp"

#include <algorithm>
#include <deque>
#include <iterator>
#include <unordered_map>
#include <unordered_set>

#include "base/text.hpp"
#include "check/rules/families.hpp"
#include "model/catalog/architecture.hpp"

namespace countercheck {
namespace {

// The profiler never sees a metric, so its fault harms only those who ask for it.
void state_for_metric(Finding& finding) {
  finding.reach = Reach::Counter;
  finding.consequence.clear();
}

Findings take_findings(Check& check) {
  Findings findings = check.findings.take();
  append(findings, note_on_device_findings(check.on_some_gpus));
  return findings;
}

void check_formula_texts(Check& check, const Document& document, DefinitionIndex& definitions,
                         const std::unordered_set<const Definition*>& in_force) {
  for (const Counter* entry : counters_and_metrics(document)) {
    const Counter& counter = *entry;
    for (const Definition& definition : counter.definitions) {
      // The profiler never parses a definition that loses to an earlier one everywhere.
      const bool is_parsed = definition.architectures.empty() || in_force.count(&definition) > 0;
      if (!definition.expression || !is_parsed) continue;
      WrittenFormula written{
          definitions.formula(definition.expression.value), &definition, counter.name.value, {}};
      for (const Field& name : definition.architectures) {
        written.architectures.emplace_back(name.value);
      }
      sort_architectures(written.architectures);
      check_syntax(check, written);
    }
  }
}

/// One file on its way through the rules.
struct FileCheck {
  FileCheck(const Document& of, const Target& target, Purpose purpose, std::size_t place = 0)
      : document(of), rank(place), check{of.source, target, purpose} {}

  const Document& document;
  std::size_t rank;  ///< Among the files that are checked together.
  Check check;
  Findings findings;
  std::unordered_set<const Definition*> in_force;
};
using FileChecks = std::unordered_map<const Document*, FileCheck*>;

// Gives each of the files its symbols, duplicates and cycles in a scope.
std::deque<ArchitectureCheck> group_by_file(ScopeFacts& facts, const FileChecks& files) {
  std::deque<ArchitectureCheck> parts;
  std::unordered_map<const FileCheck*, ArchitectureCheck*> part_by_file;
  const auto part_of = [&](const DefinitionSite& site) -> ArchitectureCheck* {
    const auto file = files.find(site.document);
    if (file == files.end()) return nullptr;
    ArchitectureCheck*& part = part_by_file[file->second];
    if (part == nullptr) part = &parts.emplace_back(file->second->check, facts);
    return part;
  };
  for (const Symbol* symbol : facts.scope.defined()) {
    if (ArchitectureCheck* part = part_of(symbol->site)) part->symbols.push_back(symbol);
  }
  for (const Duplicate& duplicate : facts.scope.duplicates()) {
    if (ArchitectureCheck* part = part_of(duplicate.loser)) part->duplicates.push_back(duplicate);
  }
  for (const Cycle& cycle : facts.scope.cycles()) {
    const FileCheck* first = nullptr;
    for (const CycleStep& step : cycle) {
      const auto file = files.find(step.symbol->site.document);
      if (file != files.end() && (first == nullptr || file->second->rank < first->rank)) {
        first = file->second;
      }
    }
    if (first != nullptr) part_by_file.at(first)->cycles.push_back(cycle);
  }
  return parts;
}

void check_in_scope(Scope& scope, const Target& target, const FileChecks& files) {
  for (Symbol* symbol : scope.defined()) {
    const auto file = files.find(symbol->site.document);
    if (file == files.end()) continue;
    scope.link(*symbol);
    if (symbol->kind == SymbolKind::Derived) file->second->in_force.insert(symbol->site.definition);
  }
  ScopeFacts facts(scope, target);
  for (ArchitectureCheck& part : group_by_file(facts, files)) {
    check_duplicates(part);
    check_counter_names(part);
    check_symbols(part);
  }
}

// False if the file's counters cannot be checked.
bool check_as_a_whole(FileCheck& file, FileRole role) {
  const Document& document = file.document;
  Check& check = file.check;
  if (is_too_much_work(document)) {
    file.findings.emplace_back(make_diagnostic(
        Rule::LimitExceeded, {},
        "the formulas, counted once for each of their architectures, are too large to check"));
    return false;
  }
  Diagnostics found;
  check.standalone = role == FileRole::Table || (role == FileRole::Unknown &&
                                                 seems_whole_table(document, check.target, found));
  const bool is_read = check_file_format(document, check, found);
  append(file.findings, found);
  return is_read;
}

void gather_findings(FileCheck& file, DefinitionIndex& definitions) {
  const Document& document = file.document;
  Findings& findings = file.findings;
  append(findings, document.diagnostics);
  check_formula_texts(file.check, document, definitions, file.in_force);
  add_duplicate_fixes(document, file.check);
  for (Finding& finding : take_findings(file.check)) findings.push_back(std::move(finding));
  const Span metrics = document.metrics_section;
  for (Finding& found : findings) {
    if (found.span.begin >= metrics.begin && found.span.begin < metrics.end) {
      state_for_metric(found);
    }
  }
  check_metric_parts(document, file.check, findings);
  if (!file.check.target.architectures.empty() || document.counters.empty()) {
    check_target_is_served(document, file.check.target, findings);
  }
}

// A counter whose architecture is misspelt is missing on the real one: that is the same mistake.
void drop_consequences(const FileChecks& files) {
  std::unordered_set<std::string> misplaced;
  for (const auto& [document, file] : files) {
    for (const Diagnostic& diagnostic : file->findings) {
      if (diagnostic.rule == Rule::UnknownArchitecture && diagnostic.severity == Severity::Error) {
        misplaced.insert(diagnostic.counter);
      }
    }
  }
  for (const auto& [document, file] : files) {
    const std::string_view text = document->source.text;
    const auto follows = [&](const Diagnostic& diagnostic) {
      return diagnostic.rule == Rule::UnknownCounter &&
             misplaced.count(std::string(slice(text, diagnostic.span))) > 0;
    };
    Findings& found = file->findings;
    found.erase(std::remove_if(found.begin(), found.end(), follows), found.end());
  }
}

void check_counters(const FileChecks& files, DefinitionIndex& definitions, const Table& table,
                    const Target& target, const Inputs& inputs) {
  for (const auto& [document, file] : files) {
    file->check.neighbours.emplace(definitions, table, inputs);
  }
  for (const auto architecture : definitions.architectures()) {
    if (definitions.sites(architecture).empty()) continue;
    Scope scope(definitions, table, architecture,
                is_targeted(target, architecture) ? inputs : Inputs());
    check_in_scope(scope, target, files);
  }
  for (const auto& [document, file] : files) gather_findings(*file, definitions);
  drop_consequences(files);
}

// Without architectures in the target, a file is judged for all that the loaded files list.
Verdict verdict_on(FileCheck& file, const std::vector<std::string_view>& listed) {
  std::vector<std::string> architectures = file.check.target.architectures;
  if (architectures.empty()) architectures.assign(listed.begin(), listed.end());
  sort_architectures(architectures);
  return {std::move(file.findings), std::move(architectures), file.check.standalone};
}

}  // namespace

void check_symbols(ArchitectureCheck& check) {
  check_references(check);
  check_accumulates(check);
  if (!check.targeted || check.symbols.empty()) return;
  check_operations(check);
  check_numbers(check);
  check_operands(check);
  check_selects(check);
  check_aliases(check);
  check_dimensions(check);
  check_units(check);
  if (check.hardware.blocks.empty()) return;
  check_hardware(check);
  check_single_pass(check);
}

Verdict check_definitions(const Document& document, FileRole role, const Target& target,
                          Purpose purpose) {
  FileCheck file(document, target, purpose);
  if (!check_as_a_whole(file, role)) return verdict_on(file, {});
  const bool is_table = file.check.standalone;
  std::vector<const Document*> documents = pointers_to(target.extras);
  documents.erase(std::remove(documents.begin(), documents.end(), &document), documents.end());
  documents.insert(is_table ? documents.begin() : documents.end(), &document);
  DefinitionIndex definitions(documents);
  const Table no_table;
  check_counters({{&document, &file}}, definitions, is_table ? no_table : target.table, target, {});
  return verdict_on(file, definitions.architectures());
}

std::vector<Verdict> check_extra_files(const Target& target, Purpose purpose,
                                       const Inputs& inputs) {
  std::deque<FileCheck> files;
  FileChecks together;
  for (const DocumentPtr& document : target.extras) {
    FileCheck& file = files.emplace_back(*document, target, purpose, files.size());
    if (check_as_a_whole(file, FileRole::Extra)) together.emplace(document.get(), &file);
  }
  DefinitionIndex definitions(pointers_to(target.extras));
  check_counters(together, definitions, target.table, target, inputs);
  std::vector<Verdict> verdicts;
  verdicts.reserve(files.size());
  for (FileCheck& file : files) verdicts.push_back(verdict_on(file, definitions.architectures()));
  return verdicts;
}

Findings check_formula(const Source& formula, const std::vector<FormulaInScope>& uses,
                       const Target& target, Purpose purpose) {
  Check check{formula, target, purpose};
  const Scope& first = uses.front().scope;
  check.neighbours.emplace(first.definitions(), first.table(), first.inputs());
  WrittenFormula written{
      *uses.front().symbol.formula, nullptr, formula.name, {}, uses.front().symbol.is_metric};
  for (const auto& [scope, symbol] : uses) {
    ScopeFacts facts(scope, target);
    ArchitectureCheck here(check, facts);
    here.targeted = true;
    here.symbols = {&symbol};
    check_symbols(here);
    if (!scope.architecture().empty()) written.architectures.push_back(scope.architecture());
  }
  check_syntax(check, written);
  Findings findings = take_findings(check);
  if (uses.front().symbol.is_metric) {
    std::for_each(findings.begin(), findings.end(), state_for_metric);
  }
  return findings;
}

}  // namespace countercheck
