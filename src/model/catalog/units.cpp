#include "model/catalog/units.hpp"

#include "base/patterns.hpp"
#include "base/text.hpp"
#include "model/catalog/data_fields.hpp"

namespace countercheck {
namespace {

constexpr NamedUnit units_row(std::string_view name, std::string_view singular,
                              std::string_view base, std::string_view size) {
  return {name, singular,
          choice_field<BaseUnit>(
              base, "cycles requests bytes instructions operations waves workgroups threads ns"),
          static_cast<double>(number_field(size))};
}

constexpr NamedUnit named_units[] = {
#include "units.inc"
};

struct TimeScopeRow {
  std::string_view names;
  std::string_view architectures;
  TimeScope scope;
};

constexpr Population population_field(std::string_view word) {
  return choice_field<Population>(
      word, "- clock some-clocks instance some-instances instance-per-cu cu simd lane wave");
}

constexpr TimeScopeRow time_scopes_row(std::string_view names, std::string_view architectures,
                                       std::string_view over) {
  const auto gap = over.find(' ');
  const std::string_view last = gap == std::string_view::npos ? over : over.substr(gap + 1);
  return {names, architectures, {population_field(over.substr(0, gap)), population_field(last)}};
}

constexpr TimeScopeRow time_scopes[] = {
#include "time_scopes.inc"
};

}  // namespace

const NamedUnit* find_unit(std::string_view name) {
  for (const NamedUnit& unit : named_units) {
    if (unit.name == name || unit.singular == name) return &unit;
  }
  return nullptr;
}

std::vector<const NamedUnit*> units_of(BaseUnit base) {
  std::vector<const NamedUnit*> found;
  for (const NamedUnit& unit : named_units) {
    if (unit.base == base) found.push_back(&unit);
  }
  return found;
}

bool is_unit_of_level(std::string_view name) { return ends_with(name, " in flight"); }

TimeScope time_scope_of(std::string_view counter, std::string_view architecture) {
  for (const TimeScopeRow& row : time_scopes) {
    if (fits_any(architecture, row.architectures) && fits_any(counter, row.names)) return row.scope;
  }
  return {};
}

}  // namespace countercheck
