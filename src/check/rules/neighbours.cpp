#include "check/rules/neighbours.hpp"

#include <algorithm>
#include <set>

namespace countercheck {
namespace {

// A few seconds' work for a generated file with a fault in every counter. --fix goes on in rounds.
constexpr std::size_t most_visited = 6000;
constexpr std::size_t usual_formula_bytes = 200;  // A longer one counts as several.

std::vector<std::string_view> names_in(const Expression& formula) {
  std::vector<std::string_view> names;
  for (const Node& node : formula.nodes) {
    if (refers_to_counter(node.kind)) names.push_back(slice(formula.text, node.name));
  }
  return names;
}

// An alias has the span of the text that it stands for.
const char* place_of_text(const DefinitionSite& site) {
  const Definition& definition = *site.definition;
  const Field& body = definition.expression ? definition.expression : definition.event;
  return site.document->source.text.data() + body.span.begin;
}

}  // namespace

std::map<std::string_view, std::vector<DefinitionSite>> Neighbours::sharing_text_with(
    const Definition& definition) {
  if (by_text_.empty()) {
    for (const auto architecture : definitions.architectures()) {
      for (const DefinitionSite& site : definitions.sites(architecture)) {
        by_text_.emplace(place_of_text(site), &site);
        texts_.emplace(site.definition, place_of_text(site));
      }
    }
  }
  std::map<std::string_view, std::vector<DefinitionSite>> sharing;
  const auto [first, last] = by_text_.equal_range(texts_[&definition]);
  for (auto entry = first; entry != last && !is_spent(); ++entry, ++visited_) {
    sharing[entry->second->architecture->value].push_back(*entry->second);
  }
  return sharing;
}

bool Neighbours::is_spent() const { return visited_ > most_visited; }

const Neighbours::Links& Neighbours::links_on(std::string_view architecture) {
  const auto [entry, is_new] = links_.try_emplace(std::string(architecture));
  if (!is_new) return entry->second;
  for (const DefinitionSite& site : definitions.sites(architecture)) {
    entry->second.defining.emplace(site.counter->name.value, &site);
    for (const auto name : names_in(definitions.formula(site.definition->expression.value))) {
      entry->second.using_it.emplace(name, &site);
    }
  }
  return entry->second;
}

std::optional<Neighbourhood> Neighbours::around(std::string_view architecture,
                                                const std::vector<DefinitionSite>& edited,
                                                const std::vector<std::string_view>& formulas) {
  const Links& links = links_on(architecture);
  std::set<const DefinitionSite*> found;  // By address, which is the files' order.
  std::vector<const DefinitionSite*> pending;
  const auto add = [&](const SitesByName& sites, std::string_view name) {
    const auto [first, last] = sites.equal_range(name);
    for (auto entry = first; entry != last && !is_spent(); ++entry) {
      if (!found.insert(entry->second).second) continue;
      pending.push_back(entry->second);
      ++visited_;
    }
    return first != last;
  };
  const auto take = [&] {
    const DefinitionSite* site = pending.back();
    pending.pop_back();
    return site;
  };
  Neighbourhood neighbourhood;
  for (const DefinitionSite& site : edited) add(links.defining, site.counter->name.value);
  while (!pending.empty()) {
    neighbourhood.has_users |= add(links.using_it, take()->counter->name.value);
  }
  pending.assign(found.begin(), found.end());
  for (const auto formula : formulas) {
    for (const auto name : names_in(parse_expression(formula))) add(links.defining, name);
  }
  while (!pending.empty()) {
    for (const auto name : names_in(definitions.formula(take()->definition->expression.value))) {
      add(links.defining, name);
    }
  }
  for (const DefinitionSite* site : found) {
    neighbourhood.sites.push_back(*site);
    visited_ += site->definition->expression.value.size() / usual_formula_bytes;
  }
  visited_ += 1 + formulas.front().size() / usual_formula_bytes;
  if (is_spent()) return std::nullopt;
  return neighbourhood;
}

}  // namespace countercheck
