#include "collect/planner.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/format.hpp"
#include "collect/packing.hpp"
#include "model/analysis/derivation.hpp"

namespace countercheck {
namespace {

constexpr std::size_t max_events = 5000;

/// Each GPU has its own slots. Nothing stands for all of them, where no request names one.
using Device = std::optional<std::uint64_t>;
using Devices = std::set<Device>;

/// One GPU of one target.
using Agent = std::pair<const ArchitectureContext*, Device>;

/// What a counter needs on each GPU, in the order of the contexts.
using Needs = std::vector<std::pair<Agent, std::vector<EventUse>>>;

Needs needs_of(const RequestedName& request, const Devices& all, Contexts& contexts) {
  Needs needs;
  for (ArchitectureContext& context : contexts) {
    const std::vector<EventUse> events =
        context.events.events_of(*context.scope.resolve(request.counter));
    for (const Device device : request.device ? Devices{request.device} : all) {
      needs.emplace_back(Agent{&context, device}, events);
    }
  }
  return needs;
}

// For each block, its use on the GPU where that is highest.
std::vector<SlotUse> busiest_slots(std::map<Agent, std::vector<EventUse>>& by_agent) {
  std::map<std::string_view, SlotUse> by_block;
  for (auto& [agent, events] : by_agent) {
    sort_and_deduplicate(events);
    for (const SlotUse& use : count_slots(events, agent.first->hardware)) {
      SlotUse& known = by_block[use.block];
      if (use.used > known.used || (use.used == known.used && use.limit < known.limit)) known = use;
    }
  }
  std::vector<SlotUse> slots;
  slots.reserve(by_block.size());
  for (const auto& [block, use] : by_block) slots.push_back(use);
  return slots;
}

class ProblemBuilder {
 public:
  void add_item(const Needs& needs) {
    std::vector<std::uint32_t> parts;
    for (const auto& [agent, events] : needs) {
      for (const EventUse event : events) parts.push_back(part_of(event, agent));
    }
    std::sort(parts.begin(), parts.end());
    problem.items.push_back(std::move(parts));
  }

  PackingProblem problem;

 private:
  std::uint32_t pool_of(EventUse event, Agent agent) {
    const SlotUse use = count_slots({event}, agent.first->hardware).front();
    if (use.limit == 0) {
      throw Error(fmt::format("the slots of block {} on {} are not known, so {} cannot be planned",
                              truncated(use.block), truncated(agent.first->scope.architecture()),
                              quote(event.counter->name)));
    }
    const auto [pool, is_new] = pools_.emplace(std::make_pair(use.block, agent), pools_.size());
    if (is_new) problem.capacities.push_back(use.limit);
    return pool->second;
  }

  // An accumulated event could share its hidden slot with the plain one, but the two spoil each
  // other unless they have different names, so it always weighs two.
  std::uint32_t part_of(EventUse event, Agent agent) {
    std::map<EventUse, std::uint32_t>& own = parts_[agent];
    const auto [part, is_new] = own.emplace(event, problem.parts.size());
    if (!is_new) return part->second;
    if (problem.parts.size() >= max_events) throw Error("a plan may have 5,000 events at most");
    problem.parts.push_back(
        {pool_of(event, agent), event.mode == Accumulation::None ? 1U : 2U, {}});
    for (const auto& [other, id] : own) {
      if (!(other == event) && events_clash(event, other)) {
        problem.parts[id].conflicts.push_back(part->second);
        problem.parts.back().conflicts.push_back(id);
      }
    }
    return part->second;
  }

  std::map<std::pair<std::string_view, Agent>, std::uint32_t> pools_;
  std::map<Agent, std::map<EventUse, std::uint32_t>> parts_;
};

}  // namespace

Contexts contexts_for(const Targets& targets, const Document* job_definitions) {
  Contexts contexts;
  for (const auto& target : targets) {
    require_architecture(*target);
    for (const std::string& architecture : target->architectures) {
      contexts.emplace_back(*target, architecture, job_definitions);
    }
  }
  return contexts;
}

Targets with_extras(const Targets& targets, const std::vector<DocumentPtr>& extras) {
  Targets copies;
  for (const auto& target : targets) {
    Target copy = *target;
    copy.extras = extras;
    copies.push_back(std::make_shared<const Target>(std::move(copy)));
  }
  return copies;
}

std::string why_uncollectable(ArchitectureContext& context, const Symbol& symbol) {
  if (!symbol.resolved) return why_unresolved(symbol);
  if (context.events.has_very_many(symbol)) return "it has far more events than a pass holds";
  const std::vector<EventUse> events = context.events.events_of(symbol);
  if (const auto clashes = find_clashes(events); !clashes.empty()) {
    return fmt::format("{} and {} conflict in one pass", describe(clashes.front().first),
                       describe(clashes.front().second));
  }
  for (const SlotUse& use : count_slots(events, context.hardware)) {
    if (is_overfull(use)) {
      return fmt::format("it needs {} slots of {}, which has {}", use.used, use.block, use.limit);
    }
  }
  return {};
}

Passes plan_passes(Contexts& contexts, const std::vector<RequestedName>& requests,
                   const Wishes& wishes) {
  Devices all;
  for (const RequestedName& request : requests) all.insert(request.device);
  if (all.size() > 1) all.erase(std::nullopt);

  std::vector<Needs> needs;
  ProblemBuilder builder;
  for (const RequestedName& request : requests) {
    builder.add_item(needs.emplace_back(needs_of(request, all, contexts)));
  }
  const Grouping grouping = pack_with_wishes(builder.problem, wishes);
  Passes plan{{}, grouping.lower_bound};
  for (const ItemSet& bin : grouping.bins) {
    Pass& pass = plan.passes.emplace_back();
    std::map<Agent, std::vector<EventUse>> events;
    for (const std::uint32_t index : bin) {
      pass.counters.emplace_back(requests[index].text);
      for (const auto& [agent, own] : needs[index]) {
        events[agent].insert(events[agent].end(), own.begin(), own.end());
      }
    }
    pass.slots = busiest_slots(events);
  }
  return plan;
}

}  // namespace countercheck
