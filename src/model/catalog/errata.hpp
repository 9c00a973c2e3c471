#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/catalog/release.hpp"
#include "model/definitions/body.hpp"

namespace countercheck {

enum class ErratumKind : std::uint8_t {
  WrongFormula,
  WrongCount,
  PartialCount,  ///< All of a block's counters are low alike, so their ratios hold.
  PowerLevel,    ///< It reads 0 unless the GPU is at a power level for profiling.
  GatedClock,    ///< It may read 0, and no cure is known.
  SharedPass,    ///< It may read 0 beside others of its block.
  Other,         ///< Too unsure or too rare for a finding.
};

constexpr bool gives_wrong_values(ErratumKind kind) { return kind <= ErratumKind::PartialCount; }

constexpr bool gives_zeros(ErratumKind kind) {
  return kind >= ErratumKind::PowerLevel && kind <= ErratumKind::SharedPass;
}

enum class Certainty : std::uint8_t { Mended, Documented, SeveralReports, OneReport, Inferred };

/// A known fault of stock counters: a row of data/errata.tsv.
struct Erratum {
  std::string_view counters;  ///< Patterns, as are the architectures.
  std::string_view architectures;
  ReleaseRange releases;
  ErratumKind kind;
  Certainty certainty;
  std::string_view effect;   ///< Follows the counter's name: "reads 0 or nearly 0, since…".
  std::string_view cure;     ///< May be empty, and so may the formula.
  std::string_view formula;  ///< A definition that is right.
  std::string_view source;
};

std::vector<const Erratum*> errata_on(std::string_view architecture);

/// Whether it holds for a counter of the target's table. A wrong formula is known by its text, so
/// that a patched or older table is judged by what it has.
bool concerns(const Erratum& erratum, std::string_view name, const CounterBody& body,
              const Release& release);

/// "confirmed by AMD's mend", "one report" and so on.
std::string_view describe(Certainty certainty);

/// What to do, with the release that mends it, if one does.
std::string advice_on(const Erratum& erratum);

}  // namespace countercheck
