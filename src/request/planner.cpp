#include "request/planner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "request/packing.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

constexpr std::size_t max_events = 5000;

class ProblemBuilder {
 public:
  explicit ProblemBuilder(const Workspace& workspace) : workspace_(workspace) {}

  void add_item(std::string_view name, const std::vector<EventUse>& events) {
    const auto slots = count_slots(events, workspace_.hardware);
    if (!find_clashes(events).empty() || std::any_of(slots.begin(), slots.end(), is_overfull)) {
      throw Error(fmt::format("no single pass can collect {}", quote(name)));
    }
    std::vector<std::uint32_t> parts;
    parts.reserve(events.size());
    for (const EventUse event : events) parts.push_back(part_of(event));
    std::sort(parts.begin(), parts.end());
    problem.items.push_back(std::move(parts));
  }

  PackingProblem problem;

 private:
  std::uint32_t pool_of(EventUse event) {
    const SlotUse use = count_slots({event}, workspace_.hardware).front();
    if (use.limit == 0) {
      throw Error(fmt::format("the slots of block {} on {} are not known, so {} cannot be planned",
                              brief(use.block), brief(workspace_.scope.architecture()),
                              quote(event.counter->name)));
    }
    const auto [pool, is_new] = pools_.emplace(use.block, pools_.size());
    if (is_new) problem.capacities.push_back(use.limit);
    return pool->second;
  }

  // An accumulated event could share its hidden slot with the plain one, but the two spoil each
  // other unless they have different names, so it always weighs two.
  std::uint32_t part_of(EventUse event) {
    const auto [part, is_new] = parts_.emplace(event, parts_.size());
    if (!is_new) return part->second;
    if (parts_.size() > max_events) throw Error("a plan may have 5,000 events at most");
    problem.parts.push_back({pool_of(event), event.mode == Accumulation::None ? 1U : 2U, {}});
    for (const auto& [other, id] : parts_) {
      if (!(other == event) && spoil_each_other(event, other)) {
        problem.parts[id].enemies.push_back(part->second);
        problem.parts.back().enemies.push_back(id);
      }
    }
    return part->second;
  }

  const Workspace& workspace_;
  std::map<std::string_view, std::uint32_t> pools_;
  std::map<EventUse, std::uint32_t> parts_;
};

}  // namespace

Passes plan_passes(Workspace& workspace, const std::vector<std::string>& requests) {
  ProblemBuilder builder(workspace);
  EventFinder finder;
  std::vector<std::pair<const std::string*, std::vector<EventUse>>> items;
  std::unordered_set<std::string_view> seen;
  for (const std::string& request : requests) {
    if (!seen.insert(request).second) continue;
    const Symbol* symbol = workspace.scope.resolve(counter_in(request));
    if (symbol == nullptr || !symbol->resolved)
      throw Error(fmt::format("{} cannot be collected", quote(request)));
    items.emplace_back(&request, finder.events_of(*symbol));
    builder.add_item(request, items.back().second);
  }
  const Packing packing = pack(builder.problem);

  // Passes come in the order of their first counter.
  Passes plan{{}, packing.lower_bound};
  std::map<std::uint32_t, std::size_t> pass_of_bin;
  std::vector<std::vector<EventUse>> events(packing.bins);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::size_t pass =
        pass_of_bin.emplace(packing.bin_of_item[i], pass_of_bin.size()).first->second;
    plan.passes.resize(pass_of_bin.size());
    plan.passes[pass].counters.push_back(*items[i].first);
    events[pass].insert(events[pass].end(), items[i].second.begin(), items[i].second.end());
  }
  for (std::size_t pass = 0; pass < plan.passes.size(); ++pass) {
    sort_and_deduplicate(events[pass]);
    plan.passes[pass].slots = count_slots(events[pass], workspace.hardware);
  }
  return plan;
}

}  // namespace countercheck
