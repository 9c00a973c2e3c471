// What holds of a definition file as a whole: its size, its role, and its architectures.
#include <algorithm>

#include "base/format.hpp"
#include "check/rules/families.hpp"
#include "model/catalog/architecture.hpp"

namespace countercheck {
namespace {

constexpr std::size_t whole_table_threshold = 200;

// Every architecture of a definition costs a pass over its formula.
constexpr std::size_t max_work = 64'000'000;
constexpr std::size_t work_per_site = 32;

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

}  // namespace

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

bool seems_whole_table(const Document& document, const Target& target, Diagnostics& diagnostics) {
  const std::size_t redefined = count_redefined(document, target.table);
  if (redefined < whole_table_threshold) return false;
  add(diagnostics, Rule::WholeTable, head_of(*document.yaml.root),
      fmt::format("the file redefines {} built-in counters, so it is checked as a whole table",
                  redefined),
      "pass --standalone to say so; the profiler takes such a file through "
      "ROCPROFILER_METRICS_PATH, not -E");
  return true;
}

void check_target_is_served(const Document& document, const Target& target, Findings& findings) {
  const auto explains = [](const Diagnostic& diagnostic) {
    return diagnostic.rule == Rule::UnknownArchitecture;
  };
  if (has_errors(document.diagnostics) || std::any_of(findings.begin(), findings.end(), explains)) {
    return;
  }
  if (document.counters.empty() && document.metrics.empty()) {
    findings.emplace_back(Rule::NothingForTarget, head_of(*document.yaml.root)).message =
        "the file defines no counter";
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
  Finding& diagnostic = findings.emplace_back(Rule::NothingForTarget, first);
  diagnostic.message = "the file defines nothing for ";
  diagnostic.message_after_architectures = "";
  diagnostic.consequence = "the profiler runs without its counters";
  diagnostic.help = "add ";
  diagnostic.help_after_architectures = " to the architectures";
  if (std::any_of(definitions.architectures().begin(), definitions.architectures().end(),
                  is_family)) {
    diagnostic.notes.emplace_back("a name such as gfx9 is no family: it matches no GPU");
  }
  diagnostic.architectures = std::move(unserved);
}

}  // namespace countercheck
