#include "model/analysis/first_names.hpp"

namespace countercheck {

namespace {

const Symbol& earlier_or_itself(Scope& scope, const Symbol& counter) {
  for (const DefinitionSite* site : scope.definitions().earlier_sites_of_event(
           scope.architecture(), counter.block, counter.event)) {
    if (const Symbol* earlier = scope.symbol_of_earlier(*site)) return *earlier;
  }
  return counter;
}

}  // namespace

FirstNames::Name FirstNames::of_event(const Symbol& counter) {
  if (names_.empty()) {
    for (const TableRow* row : scope_.table().rows_for(scope_.architecture())) {
      names_.try_emplace({row->block, row->event}, Name{row->name, nullptr});
    }
    for (const Symbol* symbol : scope_.defined()) {
      if (names_.count({symbol->block, symbol->event}) > 0) continue;
      const Symbol& first = earlier_or_itself(scope_, *symbol);
      names_.try_emplace({symbol->block, symbol->event}, Name{first.name, &first});
    }
  }
  return names_.at({counter.block, counter.event});
}

}  // namespace countercheck
