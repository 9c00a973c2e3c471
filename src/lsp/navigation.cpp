#include <algorithm>
#include <variant>

#include "base/text.hpp"
#include "explore/explain_output.hpp"
#include "lsp/features.hpp"
#include "model/catalog/architecture.hpp"

namespace countercheck {
namespace {

constexpr std::size_t most_architectures = 64;

/// A counter's name in the text, and the architectures on which it is meant there.
struct Mention {
  std::string_view name;
  std::vector<std::string> architectures;
};

bool holds(Span span, std::uint32_t offset) { return span.begin <= offset && offset <= span.end; }

void find_in_definitions(const Document& document, std::uint32_t offset, Mention& mention) {
  for (const Counter* entry : counters_and_metrics(document)) {
    const Counter& counter = *entry;
    const bool on_name = counter.name && holds(counter.name.span, offset);
    if (on_name) mention.name = counter.name.value;
    for (const Definition& definition : counter.definitions) {
      if (!on_name && !(definition.expression && holds(definition.expression.span, offset))) {
        continue;
      }
      for (const Field& name : definition.architectures) {
        mention.architectures.emplace_back(name.value);
      }
    }
  }
}

Mention mention_at(const Checked& checked, std::uint32_t offset) {
  const Target& target = *checked.target;
  const std::string_view text = checked.file.source->text;
  Mention mention{slice(text, word_at(text, offset)), {}};
  auto& names = mention.architectures;
  if (const Document* document = document_of(checked)) {
    find_in_definitions(*document, offset, mention);
  } else {
    names = usual_first(target.architectures.empty() ? architectures_with(target, mention.name)
                                                     : target.architectures);
  }
  const auto rank = [&](const std::string& name) {
    return std::pair(!is_targeted(target, name), is_family(name));
  };
  std::stable_sort(names.begin(), names.end(),
                   [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
  names.resize(std::min(names.size(), most_architectures));
  return mention;
}

Target target_of_file(const Checked& checked) {
  Target target = described(target_before(checked));
  if (const auto* list = std::get_if<CounterList>(&checked.input)) {
    for (const DocumentPtr& document : job_definitions(*list)) target.extras.push_back(document);
  }
  if (checked.file.is_whole_table) target.table = Table();
  return target;
}

std::optional<Place> place_in_table(const Table& table, std::string_view name) {
  const Document* file = table.document();
  if (file == nullptr) return std::nullopt;
  for (const Counter& counter : file->counters) {
    if (counter.name.value == name) return Place{&file->source, counter.name.span};
  }
  return std::nullopt;
}

}  // namespace

Span word_at(std::string_view text, std::uint32_t offset) {
  Span word{offset, offset};
  while (word.begin > 0 && is_name_character(text[word.begin - 1])) --word.begin;
  while (word.end < text.size() && is_name_character(text[word.end])) ++word.end;
  return word;
}

Target target_before(const Checked& checked) {
  Target target = *checked.target;
  const Document* document = document_of(checked);
  if (const auto place =
          document != nullptr ? place_among_extras(target, *document) : std::nullopt) {
    target.extras.erase(target.extras.begin() + static_cast<std::ptrdiff_t>(*place));
  }
  return target;
}

std::string hover(const Checked& checked, std::uint32_t offset) {
  const Mention mention = mention_at(checked, offset);
  const Target target = target_of_file(checked);
  for (const std::string& architecture : mention.architectures) {
    ArchitectureContext context(target, architecture, document_of(checked));
    const Symbol* symbol = context.scope.resolve_for_metric(mention.name);
    if (symbol == nullptr || !symbol->resolved) continue;
    Explanation explanation{std::string(mention.name), derive(context, *symbol), {}, {}};
    explanation.examples = examples_for(*symbol, context);
    return render_explanation(explanation, context);
  }
  return {};
}

std::vector<Place> definitions_of(const Checked& checked, std::uint32_t offset) {
  const Mention mention = mention_at(checked, offset);
  const Target target = target_of_file(checked);
  std::vector<Place> places;
  for (const std::string& architecture : mention.architectures) {
    ArchitectureContext context(target, architecture, document_of(checked));
    const Symbol* symbol = context.scope.find_for_metric(mention.name);
    if (symbol == nullptr) continue;
    const DefinitionSite& own = symbol->site;
    const auto place = own.document != nullptr
                           ? Place{&own.document->source, own.counter->name.span}
                           : place_in_table(target.table, mention.name);
    const auto is_it = [&](const Place& other) {
      return other.source == place->source && other.span == place->span;
    };
    if (place && std::none_of(places.begin(), places.end(), is_it)) places.push_back(*place);
  }
  return places;
}

}  // namespace countercheck
