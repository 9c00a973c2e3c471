#pragma once

#include <memory>
#include <string>
#include <vector>

#include "analysis/comparison.hpp"
#include "analysis/context.hpp"
#include "catalog/target.hpp"
#include "config/settings.hpp"
#include "driver/report.hpp"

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
