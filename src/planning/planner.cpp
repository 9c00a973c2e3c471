#include "planning/planner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "planning/packing.hpp"
#include "support/error.hpp"

namespace countercheck {
namespace {

constexpr std::size_t max_events = 5000;

/// By their numbers. Each GPU has its own slots.
using Devices = std::set<std::string_view>;

std::string_view device_of(std::string_view request) {
  const auto qualifier = request.substr(counter_in(request).size());
  const auto digits = qualifier.substr(qualifier.find('=') + 1);
  return digits.substr(
      std::min(digits.find_first_not_of('0'), digits.empty() ? 0 : digits.size() - 1));
}

// For each block, its use on the GPU where that is highest.
std::vector<SlotUse> busiest_slots(std::map<std::string_view, std::vector<EventUse>>& by_device,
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

  void add_item(std::string_view name, const std::vector<EventUse>& events,
                const Devices& devices) {
    const auto slots = count_slots(events, context_.hardware);
    if (!find_clashes(events).empty() || std::any_of(slots.begin(), slots.end(), is_overfull)) {
      throw Error(fmt::format("no single pass can collect {}", quote(name)));
    }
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
  std::uint32_t pool_of(EventUse event, std::string_view device) {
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
  std::uint32_t part_of(EventUse event, std::string_view device) {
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
  std::map<std::pair<std::string_view, std::string_view>, std::uint32_t> pools_;
  std::map<std::pair<EventUse, std::string_view>, std::uint32_t> parts_;
};

}  // namespace

Passes plan_passes(ArchitectureContext& context, const std::vector<std::string>& requests) {
  ProblemBuilder builder(context);
  EventFinder& finder = context.events;
  Devices all;
  for (const std::string& request : requests) all.insert(device_of(request));
  if (all.size() > 1) all.erase("");
  const auto devices_of = [&](std::string_view request) {
    return device_of(request).empty() ? all : Devices{device_of(request)};
  };
  std::vector<std::pair<const std::string*, std::vector<EventUse>>> items;
  std::unordered_set<std::string_view> seen;
  for (const std::string& request : requests) {
    if (!seen.insert(request).second) continue;
    const Symbol* symbol = context.scope.resolve(counter_in(request));
    if (symbol == nullptr || !symbol->resolved) {
      throw Error(fmt::format("{} cannot be collected", quote(request)));
    }
    items.emplace_back(&request, finder.events_of(*symbol));
    builder.add_item(request, items.back().second, devices_of(request));
  }
  const Packing packing = pack(builder.problem);

  // Passes come in the order of their first counter.
  Passes plan{{}, packing.lower_bound};
  std::map<std::uint32_t, std::size_t> pass_of_bin;
  std::vector<std::map<std::string_view, std::vector<EventUse>>> events(packing.bins);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::size_t pass =
        pass_of_bin.emplace(packing.bin_of_item[i], pass_of_bin.size()).first->second;
    plan.passes.resize(pass_of_bin.size());
    plan.passes[pass].counters.push_back(*items[i].first);
    for (const auto device : devices_of(*items[i].first)) {
      auto& own = events[pass][device];
      own.insert(own.end(), items[i].second.begin(), items[i].second.end());
    }
  }
  for (std::size_t pass = 0; pass < plan.passes.size(); ++pass) {
    plan.passes[pass].slots = busiest_slots(events[pass], context.hardware);
  }
  return plan;
}

}  // namespace countercheck
