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

// For each block, its use on the GPU where that is highest.
std::vector<SlotUse> busiest_slots(std::map<Device, std::vector<EventUse>>& by_device,
                                   const Hardware& hardware) {
  std::map<std::string_view, SlotUse> by_block;
  for (auto& [device, events] : by_device) {
    sort_and_deduplicate(events);
    for (const SlotUse& use : count_slots(events, hardware)) {
      if (use.used > by_block[use.block].used) by_block[use.block] = use;
    }
  }
  std::vector<SlotUse> slots;
  slots.reserve(by_block.size());
  for (const auto& [block, use] : by_block) slots.push_back(use);
  return slots;
}

class ProblemBuilder {
 public:
  explicit ProblemBuilder(const ArchitectureContext& context) : context_(context) {}

  void add_item(const std::vector<EventUse>& events, const Devices& devices) {
    std::vector<std::uint32_t> parts;
    parts.reserve(events.size());
    for (const auto device : devices) {
      for (const EventUse event : events) parts.push_back(part_of(event, device));
    }
    std::sort(parts.begin(), parts.end());
    problem.items.push_back(std::move(parts));
  }

  PackingProblem problem;

 private:
  std::uint32_t pool_of(EventUse event, Device device) {
    const SlotUse use = count_slots({event}, context_.hardware).front();
    if (use.limit == 0) {
      throw Error(fmt::format("the slots of block {} on {} are not known, so {} cannot be planned",
                              truncated(use.block), truncated(context_.scope.architecture()),
                              quote(event.counter->name)));
    }
    const auto [pool, is_new] = pools_.emplace(std::make_pair(use.block, device), pools_.size());
    if (is_new) problem.capacities.push_back(use.limit);
    return pool->second;
  }

  // An accumulated event could share its hidden slot with the plain one, but the two spoil each
  // other unless they have different names, so it always weighs two.
  std::uint32_t part_of(EventUse event, Device device) {
    const auto [part, is_new] = parts_.emplace(std::make_pair(event, device), parts_.size());
    if (!is_new) return part->second;
    if (parts_.size() > max_events) throw Error("a plan may have 5,000 events at most");
    problem.parts.push_back(
        {pool_of(event, device), event.mode == Accumulation::None ? 1U : 2U, {}});
    for (const auto& [other, id] : parts_) {
      if (other.second == device && !(other.first == event) && events_clash(event, other.first)) {
        problem.parts[id].conflicts.push_back(part->second);
        problem.parts.back().conflicts.push_back(id);
      }
    }
    return part->second;
  }

  const ArchitectureContext& context_;
  std::map<std::pair<std::string_view, Device>, std::uint32_t> pools_;
  std::map<std::pair<EventUse, Device>, std::uint32_t> parts_;
};

}  // namespace

std::string why_uncollectable(ArchitectureContext& context, const Symbol& symbol) {
  if (!symbol.resolved) return why_unresolved(symbol);
  if (context.events.has_very_many(symbol)) return "it has far more events than a pass holds";
  const std::vector<EventUse> events = context.events.events_of(symbol);
  if (const auto clashes = find_clashes(events); !clashes.empty()) {
    return fmt::format("{} and {} spoil each other in one pass", describe(clashes.front().first),
                       describe(clashes.front().second));
  }
  for (const SlotUse& use : count_slots(events, context.hardware)) {
    if (is_overfull(use)) {
      return fmt::format("it needs {} slots of {}, which has {}", use.used, use.block, use.limit);
    }
  }
  return {};
}

Passes plan_passes(ArchitectureContext& context, const std::vector<RequestedName>& requests,
                   const Wishes& wishes) {
  Devices all;
  for (const RequestedName& request : requests) all.insert(request.device);
  if (all.size() > 1) all.erase(std::nullopt);

  struct Item {
    std::string_view name;
    std::vector<EventUse> events;
    Devices devices;
  };
  std::vector<Item> items;
  ProblemBuilder builder(context);

  for (const RequestedName& request : requests) {
    const Symbol& symbol = *context.scope.resolve(request.counter);
    items.push_back({request.text, context.events.events_of(symbol),
                     request.device ? Devices{request.device} : all});
    builder.add_item(items.back().events, items.back().devices);
  }
  const Grouping grouping = pack_with_wishes(builder.problem, wishes);
  Passes plan{{}, grouping.lower_bound};
  for (const ItemSet& bin : grouping.bins) {
    Pass& pass = plan.passes.emplace_back();
    std::map<Device, std::vector<EventUse>> events;
    for (const std::uint32_t index : bin) {
      const Item& item = items[index];
      pass.counters.emplace_back(item.name);
      for (const Device device : item.devices) {
        events[device].insert(events[device].end(), item.events.begin(), item.events.end());
      }
    }
    pass.slots = busiest_slots(events, context.hardware);
  }
  return plan;
}

}  // namespace countercheck
