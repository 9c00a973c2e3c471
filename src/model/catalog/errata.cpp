#include "model/catalog/errata.hpp"

#include "base/patterns.hpp"
#include "base/text.hpp"
#include "model/catalog/data_fields.hpp"
#include "model/catalog/table.hpp"

namespace countercheck {
namespace {

using Text = std::string_view;

constexpr Erratum errata_row(Text counters, Text architectures, Text releases, Text kind,
                             Text certainty, Text effect, Text cure, Text formula, Text source) {
  return {
      counters,
      architectures,
      range_field(releases),
      choice_field<ErratumKind>(
          kind,
          "wrong-formula wrong-count partial-count power-level gated-clock shared-pass other"),
      choice_field<Certainty>(certainty, "fixed documented several-reports one-report inferred"),
      effect,
      optional_field(cure),
      optional_field(formula),
      source};
}

constexpr Erratum errata[] = {
#include "errata.inc"
};

bool has_wrong_formula(const Erratum& erratum, Text name, const CounterBody& body) {
  for (const TableRow& known : built_in_rows_named(name)) {
    const bool is_of_then =
        known.tables.first <= erratum.releases.last && known.tables.last >= erratum.releases.first;
    if (!is_of_then || !same_body(known, body)) continue;
    for (const Text architecture : split(known.architectures)) {
      if (fits_any(architecture, erratum.architectures)) return true;
    }
  }
  return false;
}

}  // namespace

std::vector<const Erratum*> errata_on(std::string_view architecture) {
  std::vector<const Erratum*> found;
  for (const Erratum& erratum : errata) {
    if (fits_any(architecture, erratum.architectures)) found.push_back(&erratum);
  }
  return found;
}

bool concerns(const Erratum& erratum, std::string_view name, const CounterBody& body,
              const Release& release) {
  if (!fits_any(name, erratum.counters)) return false;
  if (erratum.kind == ErratumKind::WrongFormula) return has_wrong_formula(erratum, name, body);
  return covers(erratum.releases, release.version);
}

std::string_view describe(Certainty certainty) {
  constexpr Text texts[] = {"confirmed by AMD's fix", "confirmed by AMD", "several reports",
                            "one report", "inferred here, and not confirmed"};
  return texts[static_cast<std::size_t>(certainty)];
}

std::string advice_on(const Erratum& erratum) {
  if (erratum.formula.empty()) return std::string(erratum.cure);
  std::string advice = "define a counter of another name as " + std::string(erratum.formula);
  for (const KnownRelease& release : known_releases()) {
    if (release.version > erratum.releases.last) {
      return "use ROCm " + std::string(release.name) + " or later, or " + advice;
    }
  }
  return advice;
}

}  // namespace countercheck
