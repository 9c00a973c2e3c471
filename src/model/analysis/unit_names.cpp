#include "model/analysis/unit_names.hpp"

#include <cmath>

#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {
namespace {

// The bases above or below the line, each as often as its power says.
std::vector<BaseUnit> bases_of(const Powers& powers, int sign) {
  std::vector<BaseUnit> bases;
  for (std::size_t base = 0; base < base_unit_count; ++base) {
    for (int i = 0; i < sign * powers[base]; ++i) bases.push_back(static_cast<BaseUnit>(base));
  }
  return bases;
}

// The units that a value could be counted in, that of its own counters first.
std::vector<const NamedUnit*> choices_for(const std::vector<BaseUnit>& bases,
                                          const NamedUnit* own) {
  if (bases.empty()) return {nullptr};
  std::vector<const NamedUnit*> units = units_of(bases.front());
  if (own != nullptr && own->base == bases.front()) units.insert(units.begin(), own);
  return units;
}

std::string spelt(const Powers& powers, const NamedUnit* above, const NamedUnit* below) {
  std::string text;
  for (const BaseUnit base : bases_of(powers, 1)) {
    const bool is_first = text.empty();
    text.append(is_first ? "" : "*").append((is_first ? above : units_of(base).front())->name);
  }
  if (text.empty()) text = "1";
  for (const BaseUnit base : bases_of(powers, -1)) {
    text.append("/").append((below != nullptr ? below : units_of(base).front())->singular);
    below = nullptr;
  }
  return text == "bytes/ns" ? "GB/s" : text;
}

double size_or_one(const NamedUnit* unit) { return unit != nullptr ? unit->size : 1; }

}  // namespace

std::string name_of_unit(const Measure& measure) {
  if (!measure.powers) return {};
  if (is_number_of_waves(measure)) return "waves";
  if (is_ratio(measure)) {
    return measure.hundreds == 1 ? "percent" : measure.hundreds == 0 ? "ratio" : "";
  }
  for (const NamedUnit* below : choices_for(bases_of(*measure.powers, -1), nullptr)) {
    for (const NamedUnit* above : choices_for(bases_of(*measure.powers, 1), measure.named)) {
      if (is_near(std::abs(measure.scale) * size_or_one(above), size_or_one(below))) {
        return spelt(*measure.powers, above, below);
      }
    }
  }
  return {};
}

std::string describe_unit(const Measure& measure) {
  std::string name = name_of_unit(measure);
  const double scale = std::abs(measure.scale);
  if (!name.empty() || !measure.powers || is_ratio(measure) || !std::isnormal(scale)) return name;
  const NamedUnit* above = choices_for(bases_of(*measure.powers, 1), measure.named).front();
  // With more factors than one, it would be a riddle.
  if (above == nullptr || !is_of(measure, above->base) || is_digit(above->name.front())) return {};
  const double factor = scale * above->size;
  return fmt::format("{} {} {:.6g}", spelt(*measure.powers, above, nullptr),
                     factor > 1 ? "times" : "divided by", factor > 1 ? factor : 1 / factor);
}

}  // namespace countercheck
