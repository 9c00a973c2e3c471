#include "model/analysis/first_names.hpp"

namespace countercheck {

FirstNames::Name FirstNames::of_event(const Symbol& counter) {
  if (names_.empty()) {
    for (const TableRow* row : scope_.table().rows_for(scope_.architecture())) {
      names_.try_emplace({row->block, row->event}, Name{row->name, nullptr});
    }
    for (const Symbol* symbol : scope_.defined()) {
      names_.try_emplace({symbol->block, symbol->event}, Name{symbol->name, symbol});
    }
  }
  return names_.at({counter.block, counter.event});
}

}  // namespace countercheck
