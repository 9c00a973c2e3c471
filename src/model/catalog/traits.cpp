#include "model/catalog/traits.hpp"

#include <algorithm>

#include "model/catalog/data_fields.hpp"

namespace countercheck {

namespace {

struct TraitRow {
  std::string_view counter;
  Trait trait;
};

constexpr TraitRow traits_row(std::string_view counter, std::string_view trait) {
  return {counter, choice_field<Trait>(trait, "clock accumulates-previous always-counts")};
}

constexpr TraitRow traits[] = {
#include "traits.inc"
};

}  // namespace

bool has_trait(std::string_view counter, Trait trait) {
  return std::any_of(std::begin(traits), std::end(traits), [&](const TraitRow& one) {
    return one.trait == trait && one.counter == counter;
  });
}

}  // namespace countercheck
