#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/source.hpp"
#include "check/config/settings.hpp"
#include "check/report.hpp"
#include "model/analysis/context.hpp"
#include "model/analysis/scope.hpp"
#include "model/catalog/target.hpp"

namespace countercheck {

/// A counter or a formula that a user asks about, on one architecture.
struct ResolvedQuery {
  std::string text;
  std::shared_ptr<const Target> target;
  std::shared_ptr<const Source> formula;  ///< Null for a counter.
  std::unique_ptr<ArchitectureContext> context;
  const Symbol* symbol = nullptr;  ///< Linked; null for a name that the architecture lacks.
  bool has_errors = false;         ///< Among the findings on its own text.

  bool is_resolved() const { return symbol != nullptr && symbol->resolved; }
};

/// Looks `text` up as a counter or a metric, or else checks it as a formula, on each of the
/// architectures. The report gets one finding for each mistake.
std::vector<ResolvedQuery> resolve_query(const std::string& text,
                                         const std::vector<std::string>& architectures,
                                         const Settings& settings, Report& report,
                                         const Inputs& inputs = {},
                                         DefinitionKind defined_as = DefinitionKind::Counter);

/// Whether the query resolves. If not, and no error in the report tells why, as when it is ignored,
/// adds one. Call it once the extra files are checked.
bool require_resolved(const ResolvedQuery& query, const Settings& settings, Report& report);

}  // namespace countercheck
