#include "base/format.hpp"
#include "base/text.hpp"
#include "check/rules/families.hpp"
#include "model/catalog/behaviour.hpp"

namespace countercheck {
namespace {

struct Texts {
  std::string_view expression;
  std::optional<std::string_view> description;  // The built-in tables here have none.
};

Texts texts_of(const Symbol& first, const Scope& scope) {
  if (first.site.document != nullptr) return {first.expression, first.description};
  const Table table = scope.table().described();
  const TableRow* row = table.find(first.name, scope.architecture());
  if (row == nullptr || table.file() == nullptr) return {first.expression, std::nullopt};
  return {row->expression, row->description};
}

// ROCm 10.2 compares the texts, descriptions included (counters/metrics.cpp: loadYAML).
bool has_same_texts(const Definition& later, const Texts& first) {
  const std::string_view description = later.description.value;
  return later.expression.value == first.expression &&
         description == first.description.value_or(description);
}

bool has_own_description(const Definition& later, const Texts& first) {
  const std::string_view description = later.description.value;
  return !description.empty() && description != first.description.value_or(description);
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
  if (same) return fmt::format("{}; from {} on too, because the texts differ", always, later);
  return "the stock profiler stops on this from ROCm " + since(Behaviour::DuplicatesStop) + " on";
}

/// Who has the first of two definitions that are alike.
enum class Original : std::uint8_t { SameFile, OtherFile, Table };

Original original_of(const Duplicate& duplicate) {
  const Document* document = duplicate.winner->site.document;
  if (document == nullptr) return Original::Table;
  return document == duplicate.loser.document ? Original::SameFile : Original::OtherFile;
}

const char* help_on_removal(Original original) {
  if (original == Original::SameFile) return "remove this one; 'countercheck run' skips it";
  if (original == Original::Table) {
    return "remove this one, unless a release whose table lacks it needs it; 'countercheck run' "
           "skips it";
  }
  return "remove it from one of the files; 'countercheck run' skips this one";
}

void set_message(Finding& diagnostic, const Duplicate& duplicate, bool same_text) {
  const bool same = diagnostic.rule == Rule::DuplicateCounter;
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
  diagnostic.help = same ? help_on_removal(original_of(duplicate))
                         : "rename this one or remove it; 'countercheck run' skips it";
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
    const Texts texts = same ? texts_of(first, check.scope) : Texts{};
    const bool same_text = same && has_same_texts(*later.definition, texts);
    const Rule rule = same ? Rule::DuplicateCounter : Rule::ConflictingDuplicate;
    Finding finding(rule, place_of(later, first.site), first.name);
    if (first.site.counter != nullptr) {
      finding.cause = std::to_string(first.site.counter->node->site.end);
    }
    if (!later.is_metric && stops_the_profiler(check, same_text)) {
      finding.severity = Severity::Error;
    }
    set_message(finding, duplicate, same_text);
    const auto id = check.report(std::move(finding));
    if (!id) continue;
    // Either of two files may be loaded without the other, and another release may lack a counter.
    const Original original = original_of(duplicate);
    if (same && original != Original::OtherFile && !later.is_metric && !later.definition->broken) {
      const bool is_safe =
          original == Original::SameFile && !has_own_description(*later.definition, texts);
      check.file.removable[later.architecture] = {later, *id, is_safe};
    } else {
      check.file.lasting_duplicates.insert(*id);
    }
  }
}

}  // namespace countercheck
