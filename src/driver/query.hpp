#pragma once

#include <memory>
#include <string>

#include "analysis/context.hpp"
#include "analysis/scope.hpp"
#include "catalog/target.hpp"
#include "report/report.hpp"
#include "source/source.hpp"

namespace countercheck {

/// A counter or an expression that a user asks about, on one architecture.
struct ResolvedQuery {
  std::shared_ptr<const Source> expression;  ///< Null for a counter.
  std::unique_ptr<ArchitectureContext> context;
  const Symbol* symbol = nullptr;  ///< Null unless it resolves; the report then says why.
  bool exists = true;              ///< False for a name that the architecture lacks.
};

/// Looks `text` up as a counter, or else checks it as an expression. The target must outlive the
/// subject.
ResolvedQuery resolve_query(const std::string& text, const std::string& architecture,
                            const Target& target, Report& report, const Inputs& inputs = {});

}  // namespace countercheck
