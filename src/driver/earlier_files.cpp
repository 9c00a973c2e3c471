#include "driver/earlier_files.hpp"

#include <set>
#include <unordered_set>

#include "catalog/standard_metrics.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

void add_names_in(const Counter& counter, std::vector<std::string_view>& names) {
  names.push_back(counter.name.value);
  for (const Definition& definition : counter.definitions) {
    for (const auto word : split(definition.expression.value, " \t\r\n+-*/(),[]=")) {
      names.push_back(word);
    }
  }
}

}  // namespace

std::vector<DocumentPtr> EarlierFiles::needed_by(const Document& document) const {
  constexpr std::size_t few = 16;
  if (documents_.size() <= few) return documents_;
  std::vector<std::string_view> pending;
  for (const Counter* counter : counters_and_metrics(document)) add_names_in(*counter, pending);
  std::unordered_set<std::string_view> seen;
  std::set<std::size_t> needed;
  while (!pending.empty()) {
    const std::string_view name = pending.back();
    pending.pop_back();
    if (!seen.insert(name).second) continue;
    // A file's metric outranks a standard one, also inside the other standard metrics.
    const Counter* standard = document.metrics.empty() ? nullptr : find_standard_metric(name);
    if (standard != nullptr) add_names_in(*standard, pending);
    const auto found = by_name_.find(name);
    if (found == by_name_.end()) continue;
    for (const auto& [index, counter] : found->second) {
      needed.insert(index);
      add_names_in(*counter, pending);
    }
  }
  std::vector<DocumentPtr> documents;
  documents.reserve(needed.size());
  for (const std::size_t index : needed) documents.push_back(documents_[index]);
  return documents;
}

void EarlierFiles::add(DocumentPtr document) {
  for (const Counter* counter : counters_and_metrics(*document)) {
    by_name_[counter->name.value].emplace_back(documents_.size(), counter);
  }
  documents_.push_back(std::move(document));
}

}  // namespace countercheck
