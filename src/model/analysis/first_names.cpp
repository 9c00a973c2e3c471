#include "model/analysis/first_names.hpp"

namespace countercheck {

FirstNames::Name FirstNames::of_event(const Symbol& counter) {
  if (names_.empty()) {
    for (const TableRow* row : scope_.table().rows_for(scope_.architecture())) {
      if (!row->block.empty()) {
        names_.try_emplace({row->event, row->block}, Name{row->name, nullptr});
      }
    }
    for (const Symbol* symbol : scope_.defined()) {
      names_.try_emplace({symbol->event, symbol->block}, Name{symbol->name, symbol});
    }
  }
  return names_.at({counter.event, counter.block});
}

}  // namespace countercheck
