#include "collect/wanted.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/text.hpp"
#include "collect/planner.hpp"
#include "model/analysis/derivation.hpp"
#include "model/analysis/quantities.hpp"

namespace countercheck {
namespace {

// Each wish for a part of a metric takes a walk through that part.
constexpr std::size_t most_parts_followed = 10'000;

ItemSet as_set(ItemSet items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return items;
}

// Of an input that a metric has on this target, or on another.
std::string why_not(const MetricInput& input, ArchitectureContext& context) {
  const Symbol* counter = input.helper_formula.empty()
                              ? context.scope.resolve(input.name)
                              : &context.scope.add_formula(context.formulas.emplace_back(
                                    make_source(input.name, input.helper_formula)));
  return counter == nullptr ? "it does not exist" : why_uncollectable(context, *counter);
}

std::string why_not(const Symbol& symbol, ArchitectureContext& context) {
  if (!symbol.is_metric) return why_uncollectable(context, symbol);
  if (!symbol.resolved) return why_unresolved(symbol);
  const MetricInputs inputs = inputs_of_metric(symbol, context);
  if (inputs.has_too_long_part) return "a part of it is too long for the profiler";
  for (const MetricInput& input : inputs.counters) {
    const std::string reason = why_not(input, context);
    if (reason.empty()) continue;
    return fmt::format("the profiler must compute {} in one pass, but {}",
                       quote(input.helper_formula.empty() ? input.name : input.helper_formula),
                       reason);
  }
  return {};
}

const Symbol* counter_or_metric(std::string_view name, Scope& scope) {
  const Symbol* counter = scope.resolve(name);
  return counter != nullptr ? counter : scope.resolve_for_metric(name);
}

std::vector<MetricInput> inputs_behind(const Symbol& symbol, ArchitectureContext& context) {
  if (!symbol.is_metric) return {{std::string(symbol.name), {}}};
  return inputs_of_metric(symbol, context).counters;
}

// What sets the target apart from the other.
std::string describe(const ArchitectureContext& context, const ArchitectureContext& other) {
  return context.scope.architecture() == other.scope.architecture()
             ? describe_release(context.target.release.name)
             : truncated(context.scope.architecture());
}

// One list asks every target for all that any of them needs.
std::string why_not_on_all(std::string_view name, Contexts& contexts) {
  for (ArchitectureContext& context : contexts) {
    for (const MetricInput& input :
         inputs_behind(*counter_or_metric(name, context.scope), context)) {
      for (ArchitectureContext& other : contexts) {
        if (&other == &context || why_not(input, other).empty()) continue;
        return fmt::format("on {} it needs {}, which {} cannot collect", describe(context, other),
                           quote(input.helper_formula.empty() ? input.name : input.helper_formula),
                           describe(other, context));
      }
    }
  }
  return {};
}

// Nothing if one list can ask for it on all targets.
std::optional<Omission> omission_of(const RequestedName& name, Span span, Contexts& contexts) {
  Omission omission{span, std::string(name.text), {}};
  for (ArchitectureContext& context : contexts) {
    const Symbol* symbol = counter_or_metric(name.counter, context.scope);
    if (symbol != nullptr) omission.reason = why_not(*symbol, context);
    if (symbol == nullptr || !omission.reason.empty()) return omission;
  }
  if (contexts.size() > 1) omission.reason = why_not_on_all(name.counter, contexts);
  if (omission.reason.empty()) return std::nullopt;
  omission.help = "make a plan for each target: name one with --gpu and --rocm";
  return omission;
}

class WantedFinder {
 public:
  explicit WantedFinder(Contexts& contexts) : contexts_(contexts) {}

  Wanted run(const std::vector<const Group*>& groups) {
    std::vector<ItemSet> lines;
    for (const Group* group : groups) {
      const auto first = static_cast<std::uint32_t>(wanted_.counters.size());
      for (const Request& request : group->requests) {
        for (const RequestedName& name : request.names) add_request(name, request.span);
      }
      // A counter that an earlier group has too is collected only there.
      ItemSet& line = lines.emplace_back(wanted_.counters.size() - first);
      std::iota(line.begin(), line.end(), first);
    }
    std::vector<ItemSet>& preferences = wanted_.wishes.preferences;
    preferences.insert(preferences.end(), lines.begin(), lines.end());
    find_neighbours(lines);
    return std::move(wanted_);
  }

 private:
  std::uint32_t index_of(std::string counter) {
    const auto [known, is_new] = indices_.try_emplace(counter, wanted_.counters.size());
    if (is_new) wanted_.counters.push_back(std::move(counter));
    return known->second;
  }

  void add_request(const RequestedName& name, Span span) {
    if (std::optional<Omission> omission = omission_of(name, span, contexts_)) {
      return wanted_.omissions.push_back(std::move(*omission));
    }
    if (asked_.insert(name.counter).second) wanted_.asked.emplace_back(name.counter);
    for (ArchitectureContext& context : contexts_) {
      const Symbol& symbol = *counter_or_metric(name.counter, context.scope);
      if (symbol.is_metric) {
        add_metric(symbol, context, name, span);
      } else {
        index_of(std::string(name.text));
      }
    }
  }

  ItemSet items_for(const MetricInputs& inputs, const RequestedName& name) {
    ItemSet items;
    for (const MetricInput& input : inputs.counters) {
      items.push_back(index_of(input.name + std::string(name.qualifier)));
    }
    return as_set(std::move(items));
  }

  void add_metric(const Symbol& metric, ArchitectureContext& context, const RequestedName& name,
                  Span span) {
    MetricInputs inputs = inputs_of_metric(metric, context);
    // Without any counter, the profiler writes no row, and so no time either.
    if (inputs.counters.empty() && context.scope.resolve("SQ_WAVES") != nullptr) {
      inputs.counters.push_back({"SQ_WAVES", {}});
    }
    items_for(inputs, name);
    for (const MetricInput& input : inputs.counters) {
      if (!input.helper_formula.empty()) {
        wanted_.helpers.push_back({input, std::string(name.counter), span});
      }
    }
    for (const Symbol* part : inputs.metrics) {
      if (part != &metric && parts_followed_ > most_parts_followed) break;
      const MetricInputs own = inputs_of_metric(*part, context);
      parts_followed_ += own.metrics.size();
      // Two runs of a kernel differ a little, and a ratio across them can be absurd.
      Wishes& wishes = wanted_.wishes;
      (context.units.quantity_of(*part) == Quantity::Ratio ? wishes.needs : wishes.preferences)
          .push_back(items_for(own, name));
    }
  }

  // Names that stand side by side and start alike, such as a hit and a miss. The most alike first.
  void find_neighbours(const std::vector<ItemSet>& lines) {
    std::multimap<std::size_t, ItemSet, std::greater<>> pairs;
    for (const ItemSet& line : lines) {
      for (std::size_t i = 1; i < line.size(); ++i) {
        const std::string& a = wanted_.counters[line[i - 1]];
        const std::string& b = wanted_.counters[line[i]];
        const auto shared = static_cast<std::size_t>(
            std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
        if (a.find('_') < shared) pairs.insert({shared, {line[i - 1], line[i]}});
      }
    }
    for (auto& [shared, pair] : pairs) wanted_.wishes.neighbours.push_back(std::move(pair));
  }

  Contexts& contexts_;
  Wanted wanted_;
  std::map<std::string, std::uint32_t> indices_;
  std::set<std::string_view> asked_;
  std::size_t parts_followed_ = 0;
};

}  // namespace

Wanted find_wanted(const std::vector<const Group*>& groups, Contexts& contexts) {
  return WantedFinder(contexts).run(groups);
}

}  // namespace countercheck
