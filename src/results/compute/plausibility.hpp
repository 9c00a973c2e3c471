// Finds results that cannot be true.
#pragma once

#include <string>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "model/analysis/known_faults.hpp"
#include "model/catalog/errata.hpp"
#include "results/compute/columns.hpp"
#include "results/compute/doubts.hpp"

namespace countercheck {

/// What is known of a recorded counter before its values are seen.
struct Expectation {
  std::string event;  ///< The hardware counter that it is the sum of, if it is one.
  bool always_counts = false;
  const Erratum* cause_of_zeros = nullptr;
};

/// For each of the timeline's series.
std::vector<Expectation> expectations_for(const Timeline& timeline, ArchitectureContext& context);

Doubts find_implausible(const Timeline& timeline, const std::vector<Expectation>& expectations,
                        const std::vector<Column>& columns, const KernelNames& kernels);

/// Notes on the columns that rest on a stock counter which is known to be wrong.
Doubts find_known_wrong(const std::vector<Column>& columns, ArchitectureContext& context);

/// Adds such notes for one resolved symbol.
void note_known_wrong(const Symbol& symbol, KnownFaults& faults, std::string_view architecture,
                      Diagnostics& findings);

}  // namespace countercheck
