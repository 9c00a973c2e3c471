#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/config/settings.hpp"
#include "check/query.hpp"
#include "check/report.hpp"
#include "explore/examples.hpp"
#include "model/analysis/derivation.hpp"

namespace countercheck {

/// A derivation with what else `explain` tells about the counter.
struct Explanation {
  std::string title;  ///< The counter's name, or the expression.
  Derivation derivation;
  std::vector<std::string> architectures;
  std::optional<std::vector<std::string>> users;
  std::optional<double> value{};  ///< For a counter that needs no event.
  std::vector<Example> examples{};
};

struct Explained {
  ResolvedQuery query;
  Explanation explanation;
};

struct ExplainOutcome {
  Report report;
  std::vector<Explained> counters;  ///< For each subject and architecture that resolves.
};

/// Whether an explanation names the counters that use its subject.
enum class Users : std::uint8_t { LeftOut, Listed };

/// Derives counters and formulas on the target's architectures, or else on one that has them.
ExplainOutcome explain(const std::vector<std::string>& subjects, Users users, Settings settings);

}  // namespace countercheck
