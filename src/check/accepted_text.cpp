#include "check/accepted_text.hpp"

#include <set>

#include "model/analysis/scope.hpp"
#include "model/definitions/writer.hpp"

namespace countercheck {

std::string accepted_text(const Document& document, const Target& target) {
  // The profiler is given this one text, so only the table can shadow it.
  DefinitionIndex definitions({&document});
  const Table no_table;
  std::set<const Field*> losers;
  for (const auto architecture : definitions.architectures()) {
    const Scope scope(definitions, target.standalone ? no_table : target.table, architecture);
    for (const Duplicate& duplicate : scope.duplicates()) {
      losers.insert(duplicate.loser.architecture);
    }
  }
  if (losers.empty()) return document.source.text;
  std::vector<CounterDraft> drafts;
  for (const Counter& counter : document.counters) {
    for (const Definition& definition : counter.definitions) {
      for (const Field& architecture : definition.architectures) {
        if (losers.count(&architecture) == 0) {
          add_draft(drafts, counter, definition, architecture.value);
        }
      }
    }
  }
  return write_definitions(drafts, document.format);
}

}  // namespace countercheck
