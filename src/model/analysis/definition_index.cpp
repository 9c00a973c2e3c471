#include "model/analysis/definition_index.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/yaml/rough_line.hpp"
#include "model/catalog/architecture.hpp"

namespace countercheck {

namespace {

bool is_malformed(const Document& document) {
  return document.yaml.root == nullptr && !document.diagnostics.empty() &&
         document.diagnostics.front().rule == Rule::YamlSyntax;
}

}  // namespace

DefinitionIndex::DefinitionIndex(const std::vector<const Document*>& documents)
    : documents_(documents) {
  for (const Document* document : documents) {
    for (const Counter& counter : document->counters) {
      add(*document, counter, DefinitionKind::Counter);
    }
    if (is_malformed(*document)) add_rough_names(document->source.text);
  }
  for (const Document* document : documents) {
    for (const Counter& metric : document->metrics) add(*document, metric, DefinitionKind::Metric);
  }
  std::sort(architectures_.begin(), architectures_.end(), architecture_precedes);
}

// A malformed file has no counters, but its lines still show which it was meant to have.
void DefinitionIndex::add_rough_names(std::string_view text) {
  for (const auto one : split(text, "\r\n")) {
    const RoughLine line = parse_line(one);
    if (line.key != "name") continue;
    if (const auto words = split(line.value(), " \t'\""); !words.empty()) {
      incomplete_.insert(words.front());
    }
  }
}

void DefinitionIndex::add(const Document& document, const Counter& counter,
                          DefinitionKind defined_as) {
  if (counter.incomplete) incomplete_.insert(counter.name.value);
  for (const Definition& definition : counter.definitions) {
    for (const Field& architecture : definition.architectures) {
      auto& list = sites_[architecture.value];
      if (list.empty()) architectures_.push_back(architecture.value);
      list.push_back(
          {&document, &counter, &definition, &architecture, defined_as == DefinitionKind::Metric});
    }
  }
}

const std::vector<DefinitionSite>& DefinitionIndex::sites(std::string_view architecture) const {
  const auto found = sites_.find(architecture);
  return found == sites_.end() ? none_ : found->second;
}

bool DefinitionIndex::defines(std::string_view name) { return counters().count(name) > 0; }

std::string_view DefinitionIndex::incomplete_name(std::string_view name) const {
  const auto found = incomplete_.find(name);
  return found != incomplete_.end() ? *found : std::string_view();
}

const std::unordered_multimap<std::string_view, const Counter*>& DefinitionIndex::counters() {
  if (counters_.empty()) {
    for (const Document* document : documents_) {
      for (const Counter* counter : counters_and_metrics(*document)) {
        counters_.emplace(counter->name.value, counter);
      }
    }
  }
  return counters_;
}

std::vector<std::string> DefinitionIndex::architectures_of(std::string_view name) {
  std::vector<std::string> names;
  const auto [first, last] = counters().equal_range(name);
  for (auto entry = first; entry != last; ++entry) append_architectures(*entry->second, names);
  return names;
}

const Expression& DefinitionIndex::formula(std::string_view text) {
  const auto [entry, is_new] = formulas_.try_emplace(text);
  if (is_new) entry->second = parse_expression(text);
  return entry->second;
}

}  // namespace countercheck
