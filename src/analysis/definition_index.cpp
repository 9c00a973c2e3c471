#include "analysis/definition_index.hpp"

#include <algorithm>

#include "catalog/architecture.hpp"

namespace countercheck {

DefinitionIndex::DefinitionIndex(const std::vector<const Document*>& documents)
    : documents_(documents) {
  for (const Document* document : documents) {
    for (const Counter& counter : document->counters) add(*document, counter, false);
  }
  for (const Document* document : documents) {
    for (const Counter& metric : document->metrics) add(*document, metric, true);
  }
  std::sort(architectures_.begin(), architectures_.end(), architecture_precedes);
}

void DefinitionIndex::add(const Document& document, const Counter& counter, bool is_metric) {
  if (counter.incomplete) incomplete_.insert(counter.name.value);
  for (const Definition& definition : counter.definitions) {
    for (const Field& architecture : definition.architectures) {
      auto& list = sites_[architecture.value];
      if (list.empty()) architectures_.push_back(architecture.value);
      list.push_back({&document, &counter, &definition, &architecture, is_metric});
    }
  }
}

const std::vector<DefinitionSite>& DefinitionIndex::sites(std::string_view architecture) const {
  const auto found = sites_.find(architecture);
  return found == sites_.end() ? none_ : found->second;
}

std::string_view DefinitionIndex::incomplete_name(std::string_view name) const {
  const auto found = incomplete_.find(name);
  return found == incomplete_.end() ? std::string_view() : *found;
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
