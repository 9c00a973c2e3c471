// Findings on values, with the values that they are about.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "results/compute/columns.hpp"

namespace countercheck {

struct Doubt {
  Diagnostic finding;                 ///< Its `cause` is the same for its like in other timelines.
  std::set<std::string> names{};      ///< Of series or columns.
  std::set<std::uint32_t> kernels{};  ///< Their ids. Empty if it is about all.
  /// The message for any one of those kernels, if that of the finding has an example.
  std::string general{};
};

using Doubts = std::vector<Doubt>;
using SharedDoubts = std::vector<std::shared_ptr<const Doubt>>;

/// Appends a finding of the rule implausible-value. The reference holds until the next one.
Diagnostic& add_doubt(Doubts& doubts, std::string message, std::set<std::string> names,
                      std::set<std::uint32_t> kernels = {});

/// One for each cause. Its names gain the columns that are computed from its series.
SharedDoubts on_columns(const Doubts& doubts, const Timeline& timeline,
                        const std::vector<Column>& columns);

}  // namespace countercheck
