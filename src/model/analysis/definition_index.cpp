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

DefinitionIndex::DefinitionIndex(const std::vector<const Document*>& documents,
                                 DefinitionIndex* earlier)
    : documents_(documents), earlier_(earlier) {
  for (const Document* document : documents) {
    for (const Counter& counter : document->counters) add(*document, counter, false);
    if (is_malformed(*document)) add_rough_names(document->source.text);
  }
  for (const Document* document : documents) {
    for (const Counter& metric : document->metrics) add(*document, metric, true);
  }
  if (earlier != nullptr) {
    for (const auto architecture : earlier->architectures()) {
      if (sites_.count(architecture) == 0) architectures_.push_back(architecture);
    }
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

const std::vector<DefinitionSite>& DefinitionIndex::earlier_sites(
    std::string_view architecture) const {
  return earlier_ != nullptr ? earlier_->sites(architecture) : none_;
}

const DefinitionIndex::Sites& DefinitionIndex::earlier_sites_named(std::string_view architecture,
                                                                   std::string_view name) {
  if (earlier_ == nullptr) return none_found_;
  const auto& by_name = earlier_->lookup(architecture).by_name;
  const auto found = by_name.find(name);
  return found == by_name.end() ? none_found_ : found->second;
}

const DefinitionIndex::Sites& DefinitionIndex::earlier_sites_of_event(std::string_view architecture,
                                                                      std::string_view block,
                                                                      std::uint64_t event) {
  if (earlier_ == nullptr) return none_found_;
  const auto& by_event = earlier_->lookup(architecture).by_event;
  const auto found = by_event.find({block, event});
  return found == by_event.end() ? none_found_ : found->second;
}

const DefinitionIndex::SiteLookup& DefinitionIndex::lookup(std::string_view architecture) {
  if (const auto known = lookups_.find(architecture); known != lookups_.end()) return known->second;
  SiteLookup& lookup = lookups_[std::string(architecture)];
  for (const DefinitionSite& site : sites(architecture)) {
    if (site.counter->name.value.empty()) continue;
    lookup.by_name[site.counter->name.value].push_back(&site);
    const CounterBody body = body_of(*site.definition);
    if (!body.block.empty()) lookup.by_event[{body.block, body.event}].push_back(&site);
  }
  return lookup;
}

bool DefinitionIndex::defines(std::string_view name) {
  return counters().count(name) > 0 || (earlier_ != nullptr && earlier_->defines(name));
}

std::string_view DefinitionIndex::incomplete_name(std::string_view name) const {
  if (const auto found = incomplete_.find(name); found != incomplete_.end()) return *found;
  return earlier_ != nullptr ? earlier_->incomplete_name(name) : std::string_view();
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
  if (earlier_ != nullptr) names = earlier_->architectures_of(name);
  const auto [first, last] = counters().equal_range(name);
  for (auto entry = first; entry != last; ++entry) append_architectures(*entry->second, names);
  return names;
}

const Expression& DefinitionIndex::formula(std::string_view text) {
  const auto [entry, is_new] = formulas_.try_emplace(text);
  if (is_new) entry->second = parse_expression(text);
  return entry->second;
}

DefinitionIndex* SharedIndexes::of(const std::vector<DocumentPtr>& documents) {
  if (documents.empty()) return nullptr;
  return &known_.try_emplace(documents, pointers_to(documents)).first->second;
}

}  // namespace countercheck
