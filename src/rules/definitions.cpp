#include "rules/definitions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "catalog/architecture.hpp"
#include "rules/families.hpp"

namespace countercheck {
namespace {

constexpr std::size_t whole_table_threshold = 200;

// Every architecture of a definition costs a pass over its formula.
constexpr std::size_t max_work = 64'000'000;
constexpr std::size_t work_per_site = 32;

bool is_too_much_work(const Document& document) {
  std::size_t work = 0;
  for (const Counter& counter : document.counters) {
    for (const Definition& definition : counter.definitions) {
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
void check_architecture(Check& check, Scope& scope, std::unordered_set<const Definition*>& live) {
  ArchitectureCheck here{check,
                         scope,
                         {},
                         is_targeted(check.target, scope.architecture()),
                         hardware_of(scope.architecture(), check.target.release),
                         {},
                         {}};
  for (Symbol* symbol : scope.defined()) {
    if (symbol->site.document != &check.document) continue;
    here.symbols.push_back(&scope.link(*symbol));
    if (symbol->kind == SymbolKind::Derived) live.insert(symbol->site.definition);
  }
  check_duplicates(here);
  check_references(here);
  check_accumulates(here);
  check_counter_names(here);
  if (!here.targeted || here.symbols.empty()) return;

  here.is_used.resize(scope.size());
  for (const Symbol* symbol : scope.linked()) {
    for (const Symbol* operand : symbol->operands) {
      if (operand != nullptr) here.is_used[operand->index] = true;
    }
  }
  const std::vector<Gpu> gpus = gpus_for(check.target, scope.architecture());
  for (const Gpu& gpu : gpus) here.shapes.emplace_back(scope, here.hardware, gpu);
  check_operations(here);
  check_literals(here);
  check_aliases(here);
  check_dimensions(here);
  if (here.hardware.blocks.empty()) return;
  check_events(here);
  check_single_pass(here);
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

void check_counters(const Document& document, const Target& target, const Inputs& inputs,
                    Verdict& verdict) {
  std::vector<const Document*> documents;
  for (const DocumentPtr& extra : target.extras) {
    if (extra.get() == &document) break;  // An extra file itself sees only those before it.
    documents.push_back(extra.get());
  }
  documents.insert(verdict.standalone ? documents.begin() : documents.end(), &document);
  DefinitionIndex definitions(documents);
  Findings findings(document.source);
  Check check{document, target, verdict.standalone, definitions, findings, {}, {}, {}};

  const Table no_table;
  std::unordered_set<const Definition*> live;
  for (const auto architecture : definitions.architectures()) {
    Scope scope(definitions, verdict.standalone ? no_table : target.table, architecture, inputs);
    check_architecture(check, scope, live);
    if (target.architectures.empty()) verdict.architectures.emplace_back(architecture);
  }
  // The profiler never parses a definition that loses to an earlier one everywhere.
  for (const Counter& counter : document.counters) {
    for (const Definition& definition : counter.definitions) {
      if (definition.expression && (definition.architectures.empty() || live.count(&definition))) {
        check_syntax(check, counter, definition);
      }
    }
  }
  add_duplicate_fixes(document, check.removable);
  for (Diagnostic& finding : findings.take()) verdict.diagnostics.push_back(std::move(finding));
  report_device_findings(check.on_some_gpus, verdict.diagnostics);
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
  if (document.counters.empty()) {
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
  const auto first = definitions.architectures().front();
  Diagnostic& diagnostic =
      add(diagnostics, Rule::NothingForTarget, definitions.sites(first).front().architecture->span,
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

Verdict check_definitions(const Document& document, const Target& target, const Inputs& inputs) {
  Verdict verdict;
  verdict.architectures = target.architectures;
  Diagnostics& diagnostics = verdict.diagnostics;
  if (is_too_much_work(document)) {
    add(diagnostics, Rule::LimitExceeded, {},
        "the formulas, counted once for each of their architectures, are too large to check");
    return verdict;
  }
  verdict.standalone = is_whole_table(document, target, diagnostics);
  if (!check_format(document, target, verdict.standalone, diagnostics)) return verdict;
  diagnostics.insert(diagnostics.end(), document.diagnostics.begin(), document.diagnostics.end());
  check_counters(document, target, inputs, verdict);
  drop_consequences(document, diagnostics);
  if (!target.architectures.empty() || document.counters.empty()) {
    check_target_is_served(document, target, diagnostics);
  }
  sort_architectures(verdict.architectures);
  sort_and_deduplicate(diagnostics);
  return verdict;
}

}  // namespace countercheck
