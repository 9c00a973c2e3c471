#include "catalog/behaviour.hpp"
#include "rules/families.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

// ROCm 10.2 compares the texts, descriptions included (counters/metrics.cpp: loadYAML). The
// built-in tables here have none.
bool differs_in_text(const Definition& later, const Symbol& first, const Scope& scope) {
  const Table table = first.site.document == nullptr ? scope.table().described() : Table();
  const TableRow* row = table.find(first.name, scope.architecture());
  const bool has_description = first.site.document != nullptr || table.file() != nullptr;
  return later.expression.value != (row != nullptr ? row->expression : first.expression) ||
         (has_description &&
          later.description.value != (row != nullptr ? row->description : first.description));
}

// The smallest part of the file that tells the two apart.
Span place_of(const DefinitionSite& place, const DefinitionSite& other) {
  if (place.definition == other.definition) return place.architecture->span;
  if (place.counter == other.counter) return head_of(*place.definition->node);
  return place.counter->node->is_alias ? place.counter->node->site
                                       : head_of(*place.counter->name.node);
}

std::string describe_first(const Duplicate& duplicate) {
  const Symbol& first = *duplicate.winner;
  if (first.kind == SymbolKind::Constant) return "as an agent constant";
  if (first.site.document == nullptr) return "by the counter table";
  if (first.site.document == duplicate.loser.document) return "above";
  return "in " + truncated(first.site.document->source.name);
}

std::string where_it_stops(bool same, bool same_text) {
  const std::string always =
      "the stock profiler stops on this in " + describe(releases_with(Behaviour::DuplicatesStop));
  const std::string later = since(Behaviour::ConflictsStop);
  if (same_text) {
    return fmt::format("{}; from {} on, only if the descriptions differ", always, later);
  }
  return fmt::format("{}, and in {} and later{}", always, later,
                     same ? " because the texts differ" : "");
}

// If the first is in another file, either may be loaded without the other.
bool is_spare_wherever_loaded(const Duplicate& duplicate) {
  const Document* of_first = duplicate.winner->site.document;
  return of_first == nullptr || of_first == duplicate.loser.document;
}

void set_message(Finding& diagnostic, const Duplicate& duplicate, bool same, bool same_text) {
  const Symbol& first = *duplicate.winner;
  diagnostic.message = fmt::format("{} is already defined {}{} for ", quote(first.name),
                                   same ? "" : "differently ", describe_first(duplicate));
  diagnostic.message_after_architectures = ": the first wins and this one is skipped";
  const bool in_file = first.site.document == duplicate.loser.document;
  if (in_file) {
    diagnostic.related.push_back({place_of(first.site, duplicate.loser), "first defined here"});
  } else if (first.kind == SymbolKind::Derived) {
    diagnostic.notes.push_back("the first is " + truncated(first.expression, 160));
  } else if (first.kind == SymbolKind::Hardware) {
    diagnostic.notes.push_back(
        fmt::format("the first is event {} of block {}", first.event, truncated(first.block)));
  }
  if (duplicate.loser.is_metric) {
    diagnostic.help = "rename this one or remove it";
    return;
  }
  diagnostic.notes.push_back(where_it_stops(same, same_text));
  if (!same) {
    diagnostic.help = "rename this one or remove it; 'countercheck run' skips it";
  } else if (is_spare_wherever_loaded(duplicate)) {
    diagnostic.help =
        "remove this one; --fix does that if no text is lost, and 'countercheck run' skips it";
  } else {
    diagnostic.help = "remove it from one of the files; 'countercheck run' skips this one";
  }
}

// rocprofv3 asks for the shape of every counter, and the loser has none (lib/output/metadata.cpp:
// process_agent_counters).
bool stops_the_profiler(const ArchitectureCheck& check, bool same_text) {
  const Release& release = check.file.target.release;
  if (!release.is_stated || check.file.purpose != Purpose::StockProfiler) return false;
  return (has(release, Behaviour::DuplicatesStop) && check.targeted) ||
         (has(release, Behaviour::ConflictsStop) && !same_text);
}

}  // namespace

void check_duplicates(ArchitectureCheck& check) {
  for (const Duplicate& duplicate : check.duplicates) {
    const DefinitionSite& later = duplicate.loser;

    const Symbol& first = *duplicate.winner;
    const bool same =
        first.kind != SymbolKind::Constant && same_body(body_of(*later.definition), first);
    const bool same_text = same && !differs_in_text(*later.definition, first, check.scope);
    const Rule rule = same ? Rule::DuplicateCounter : Rule::ConflictingDuplicate;
    Finding finding(rule, place_of(later, first.site), first.name);
    if (first.site.counter != nullptr) {
      finding.cause = std::to_string(first.site.counter->node->site.end);
    }
    if (!later.is_metric && stops_the_profiler(check, same_text)) {
      finding.severity = Severity::Error;
    }
    set_message(finding, duplicate, same, same_text);
    const auto id = check.report(std::move(finding));
    const auto description = later.definition->description.value;
    const bool loses_text =
        first.site.document != nullptr && !description.empty() && description != first.description;
    if (id && same && !later.is_metric && !loses_text && !later.definition->broken &&
        is_spare_wherever_loaded(duplicate)) {
      check.file.removable[later.architecture] = {later, *id};
    }
  }
}

}  // namespace countercheck
