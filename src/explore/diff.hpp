#pragma once

#include <memory>
#include <string>
#include <vector>

#include "check/config/settings.hpp"
#include "check/report.hpp"
#include "model/analysis/comparison.hpp"
#include "model/analysis/context.hpp"
#include "model/catalog/target.hpp"

namespace countercheck {

/// One architecture before and after.
struct Change {
  std::unique_ptr<ArchitectureContext> before;
  std::unique_ptr<ArchitectureContext> after;
  Comparison comparison;
};

struct DiffOutcome {
  Report report;
  std::shared_ptr<const Target> before;
  std::shared_ptr<const Target> after;
  std::vector<Change> changes;
};

/// Compares two releases or tables, or else two architectures or GPUs. Throws Error.
DiffOutcome diff(const std::string& before, const std::string& after,
                 const Preferences& preferences);

}  // namespace countercheck
