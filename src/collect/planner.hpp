#pragma once

#include <deque>
#include <string>
#include <vector>

#include "collect/grouping.hpp"
#include "jobs/lists/request.hpp"
#include "model/analysis/context.hpp"
#include "model/analysis/scope.hpp"
#include "model/analysis/slots.hpp"

namespace countercheck {

struct Pass {
  std::vector<std::string> counters;  ///< In the order in which they were asked for.
  std::vector<SlotUse> slots;
};

struct Passes {
  std::vector<Pass> passes;
  std::size_t lower_bound = 0;  ///< Equal to their number if no plan has fewer.
};

/// One for each architecture of each target that a plan must fit. The targets must outlive them.
using Contexts = std::deque<ArchitectureContext>;

/// Throws Error if the targets name no architecture.
Contexts contexts_for(const Targets& targets, const Document* job_definitions = nullptr);

/// Copies with these extra files.
Targets with_extras(const Targets& targets, const std::vector<DocumentPtr>& extras);

/// Why no pass can collect a linked symbol; empty if one can.
std::string why_uncollectable(ArchitectureContext& context, const Symbol& symbol);

/// Splits counters into the fewest passes that fit all contexts. Each must exist, be collectable
/// and be named once. The wishes are about their indices. Throws Error where a block's slots are
/// not known.
Passes plan_passes(Contexts& contexts, const std::vector<RequestedName>& requests,
                   const Wishes& wishes);

}  // namespace countercheck
