#include "rules/definitions.hpp"

#include <algorithm>
#include <unordered_set>

#include "catalog/architecture.hpp"
#include "rules/families.hpp"
#include "support/format.hpp"

namespace countercheck {
namespace {

constexpr std::size_t whole_table_threshold = 200;

// Every architecture of a definition costs a pass over its formula.
constexpr std::size_t max_work = 64'000'000;
constexpr std::size_t work_per_site = 32;

bool is_too_much_work(const Document& document) {
  std::size_t work = 0;
  for (const Counter* counter : counters_and_metrics(document)) {
    for (const Definition& definition : counter->definitions) {
      work +=
          definition.architectures.size() * (work_per_site + definition.expression.value.size());
    }
  }
  return work > max_work;
}

std::size_t count_redefined(const Document& document, const Table& table) {
  if (document.counters.size() < whole_table_threshold) return 0;
  const auto is_redefined = [&](const Counter& counter) {
    for (const Definition& definition : counter.definitions) {
      for (const Field& architecture : definition.architectures) {
        if (table.find(counter.name.value, architecture.value) != nullptr) return true;
      }
    }
    return false;
  };
  return static_cast<std::size_t>(
      std::count_if(document.counters.begin(), document.counters.end(), is_redefined));
}

bool is_whole_table(const Document& document, const Target& target, Diagnostics& diagnostics) {
  if (target.standalone) return true;
  const std::size_t redefined = count_redefined(document, target.table);
  if (redefined < whole_table_threshold) return false;
  add(diagnostics, Rule::WholeTable, head_of(*document.yaml.root),
      fmt::format("the file redefines {} built-in counters, so it is checked as a whole table",
                  redefined),
      "pass --standalone to say so; the profiler takes such a file through "
      "ROCPROFILER_METRICS_PATH, not -E");
  return true;
}

// Faults that stop the profiler on every GPU are looked for on every architecture; the others only
// on the target's.
void check_symbols(ArchitectureCheck& check) {
  check_references(check);
  check_accumulates(check);
  if (!check.targeted || check.symbols.empty()) return;

  check.is_used.resize(check.scope.size());
  for (const Symbol* symbol : check.scope.linked()) {
    for (const Symbol* operand : symbol->operands) {
      if (operand != nullptr) check.is_used[operand->index] = true;
    }
  }
  const std::vector<Gpu> gpus = gpus_for(check.file.target, check.scope.architecture());
  for (const Gpu& gpu : gpus) check.shapes.emplace_back(check.scope, check.hardware, gpu);
  check_operations(check);
  check_numbers(check);
  check_operands(check);
  check_selects(check);
  check_aliases(check);
  check_dimensions(check);
  check.shapes.clear();
  if (check.hardware.blocks.empty()) return;
  check_hardware(check);
  check_single_pass(check);
}

// A message says what is wrong, and after a colon what the profiler would do. But that never sees a
// metric, so the fault harms only those who ask for it.
void state_for_metric(Diagnostic& diagnostic) {
  diagnostic.reach = Reach::Counter;
  const auto cut = [](std::string& text) {
    for (const char* start :
         {": the profiler ", ", so the profiler ", ", which stops the profiler"}) {
      const auto at = text.find(start);
      if (at == std::string::npos) continue;
      text.erase(at, text.find(": ", at + 1) - at);
    }
    constexpr std::string_view subject = "the profiler computes";
    if (starts_with(text, subject)) text.replace(0, subject.size(), "this computes");
  };
  cut(diagnostic.message);
  std::for_each(diagnostic.notes.begin(), diagnostic.notes.end(), cut);
}

void take_findings(Check& check, Diagnostics& diagnostics) {
  for (Diagnostic& finding : check.findings.take()) diagnostics.push_back(std::move(finding));
  report_device_findings(check.on_some_gpus, diagnostics);
}

// A counter whose architecture is misspelt is missing on the real one: that is the same mistake.
void drop_consequences(const Document& document, Diagnostics& diagnostics) {
  std::unordered_set<std::string> misplaced;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.rule == Rule::UnknownArchitecture && diagnostic.severity == Severity::Error) {
      misplaced.insert(diagnostic.counter);
    }
  }
  const auto follows = [&](const Diagnostic& diagnostic) {
    return diagnostic.rule == Rule::UnknownCounter &&
           misplaced.count(std::string(slice(document.source.text, diagnostic.span))) > 0;
  };
  diagnostics.erase(std::remove_if(diagnostics.begin(), diagnostics.end(), follows),
                    diagnostics.end());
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

void check_counters(const Document& document, Check& check, const Inputs& inputs,
                    Verdict& verdict) {
  const Target& target = check.target;
  std::vector<const Document*> documents;
  for (const DocumentPtr& extra : target.extras) {
    if (extra.get() == &document) break;  // An extra file itself sees only those before it.
    documents.push_back(extra.get());
  }
  documents.insert(check.standalone ? documents.begin() : documents.end(), &document);
  DefinitionIndex definitions(documents);

  const Table no_table;
  std::unordered_set<const Definition*> in_force;
  for (const auto architecture : definitions.architectures()) {
    Scope scope(definitions, check.standalone ? no_table : target.table, architecture,
                is_targeted(target, architecture) ? inputs : Inputs());
    ArchitectureCheck here(check, scope);
    for (Symbol* symbol : scope.defined()) {
      if (!here.owns(*symbol)) continue;
      here.symbols.push_back(&scope.link(*symbol));
      if (symbol->kind == SymbolKind::Derived) in_force.insert(symbol->site.definition);
    }
    check_duplicates(here);
    check_counter_names(here);
    check_symbols(here);
    if (target.architectures.empty()) verdict.architectures.emplace_back(architecture);
  }
  check_formula_texts(check, document, definitions, in_force);
  add_duplicate_fixes(document, check);
  take_findings(check, verdict.diagnostics);
  const Span metrics = document.metrics_section;
  for (Diagnostic& found : verdict.diagnostics) {
    if (found.span.begin >= metrics.begin && found.span.begin < metrics.end) {
      state_for_metric(found);
    }
  }
}

void check_target_is_served(const Document& document, const Target& target,
                            Diagnostics& diagnostics) {
  const auto explains = [](const Diagnostic& diagnostic) {
    return diagnostic.rule == Rule::UnknownArchitecture;
  };
  if (has_errors(document.diagnostics) ||
      std::any_of(diagnostics.begin(), diagnostics.end(), explains)) {
    return;
  }
  if (document.counters.empty() && document.metrics.empty()) {
    add(diagnostics, Rule::NothingForTarget, head_of(*document.yaml.root),
        "the file defines no counter");
    return;
  }
  const DefinitionIndex definitions({&document});
  std::vector<std::string> unserved;
  for (const std::string& architecture : target.architectures) {
    if (definitions.sites(architecture).empty()) unserved.push_back(architecture);
  }
  if (unserved.empty() || definitions.architectures().empty()) return;
  Span first{UINT32_MAX, UINT32_MAX};
  for (const auto architecture : definitions.architectures()) {
    const Span mention = definitions.sites(architecture).front().architecture->span;
    if (mention.begin < first.begin) first = mention;
  }
  Diagnostic& diagnostic =
      add(diagnostics, Rule::NothingForTarget, first,
          fmt::format("the file defines nothing for {}: the profiler runs without its counters",
                      in_prose(unserved)),
          fmt::format("add {} to the architectures", in_prose(unserved)));
  if (std::any_of(definitions.architectures().begin(), definitions.architectures().end(),
                  is_family)) {
    diagnostic.notes.emplace_back("a name such as gfx9 is no family: it matches no GPU");
  }
  diagnostic.architectures = std::move(unserved);
}

}  // namespace

Verdict check_definitions(const Document& document, const Target& target, Purpose purpose,
                          const Inputs& inputs) {
  Verdict verdict;
  verdict.architectures = target.architectures;
  Diagnostics& diagnostics = verdict.diagnostics;
  if (is_too_much_work(document)) {
    add(diagnostics, Rule::LimitExceeded, {},
        "the formulas, counted once for each of their architectures, are too large to check");
    return verdict;
  }
  verdict.standalone = is_whole_table(document, target, diagnostics);
  if (!check_file_format(document, target, purpose, verdict.standalone, diagnostics)) {
    return verdict;
  }
  diagnostics.insert(diagnostics.end(), document.diagnostics.begin(), document.diagnostics.end());
  Check check{document.source, target, purpose, verdict.standalone};
  check_counters(document, check, inputs, verdict);
  drop_consequences(document, diagnostics);
  if (!target.architectures.empty() || document.counters.empty()) {
    check_target_is_served(document, target, diagnostics);
  }
  sort_architectures(verdict.architectures);
  sort_and_deduplicate(diagnostics);
  return verdict;
}

Diagnostics check_formula(const Source& formula, const std::vector<FormulaInScope>& uses,
                          const Target& target, Purpose purpose) {
  Check check{formula, target, purpose};
  WrittenFormula written{*uses.front().symbol.formula, nullptr, formula.name, {}};
  for (const auto& [scope, symbol] : uses) {
    ArchitectureCheck here(check, scope);
    here.targeted = true;
    here.symbols = {&symbol};
    check_symbols(here);
    if (!scope.architecture().empty()) written.architectures.push_back(scope.architecture());
  }
  check_syntax(check, written);
  Diagnostics diagnostics;
  take_findings(check, diagnostics);
  if (uses.front().symbol.is_metric) {
    std::for_each(diagnostics.begin(), diagnostics.end(), state_for_metric);
  }
  sort_and_deduplicate(diagnostics);
  return diagnostics;
}

}  // namespace countercheck
