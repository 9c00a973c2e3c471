#include "model/analysis/metrics.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "model/catalog/standard_metrics.hpp"

namespace countercheck {
namespace {

constexpr std::string_view extra_set = "@extra";

std::vector<std::string_view> metrics_in(std::string_view set) {
  std::vector<std::string> known;
  for (const MetricSet& one : metric_sets()) {
    if (one.name == set) return split(one.metrics);
    known.emplace_back(one.name);
  }
  known.emplace_back(extra_set);
  throw Error(fmt::format("there is no set {}: the sets are {}", quote(set), in_prose(known)));
}

// That of the architecture itself, or else of the one whose name starts most like it.
const Definition& nearest_definition(const Counter& metric, std::string_view architecture) {
  const Definition* best = &metric.definitions.front();
  std::ptrdiff_t longest = 0;
  for (const Definition& definition : metric.definitions) {
    for (const Field& name : definition.architectures) {
      const auto shared = std::mismatch(name.value.begin(), name.value.end(), architecture.begin(),
                                        architecture.end())
                              .first -
                          name.value.begin();
      if (shared <= longest) continue;
      longest = shared;
      best = &definition;
    }
  }
  return *best;
}

// Empty if all exist. The standard metrics have no cycle.
std::string_view first_missing_input(const Counter& metric, Scope& scope) {
  const std::string_view formula =
      nearest_definition(metric, scope.architecture()).expression.value;
  for (const Node& node : scope.definitions().formula(formula).nodes) {
    const auto name = slice(formula, node.name);
    if (!refers_to_counter(node.kind) || is_dispatch_value(name) || scope.find(name) != nullptr) {
      continue;
    }
    const Counter* part = find_standard_metric(name);
    const auto missing = part != nullptr ? first_missing_input(*part, scope) : name;
    if (!missing.empty()) return missing;
  }
  return {};
}

}  // namespace

std::vector<std::string> members_of_set(std::string_view set, Scope& scope) {
  std::vector<std::string> members;
  if (set == extra_set) {
    for (const Symbol* symbol : scope.defined()) {
      if (!symbol->name.empty()) members.emplace_back(symbol->name);
    }
    return members;
  }
  for (const auto name : metrics_in(set)) {
    const Symbol* symbol = scope.resolve_for_metric(name);
    if (symbol != nullptr && (symbol->resolved || symbol->source != nullptr)) {
      members.emplace_back(name);
    }
  }
  return members;
}

std::vector<std::string> require_members(std::string_view set, Scope& scope) {
  std::vector<std::string> members = members_of_set(set, scope);
  if (!members.empty()) return members;
  const std::string architecture = truncated(scope.architecture());
  if (set == extra_set) {
    throw Error(fmt::format("{} is empty: no -E file defines anything for {}", set, architecture));
  }
  const auto first = metrics_in(set).front();
  throw Error(fmt::format("{} has no metric of {}; as for {}, {}", architecture, set, first,
                          why_metric_is_missing(first, scope)));
}

std::string why_metric_is_missing(std::string_view name, Scope& scope) {
  const Counter* metric = find_standard_metric(name);
  if (metric == nullptr) return {};
  const Symbol* symbol = scope.resolve_for_metric(name);
  if (symbol != nullptr && (symbol->resolved || symbol->source != nullptr)) return {};
  const std::string architecture = truncated(scope.architecture());
  const auto missing = first_missing_input(*metric, scope);
  if (missing.empty()) return "no formula is known to be right on " + architecture;
  const auto later = releases_having(missing, scope.architecture());
  return fmt::format("it needs {}, which {} {}", quote(missing), architecture,
                     later.empty() ? "lacks" : "has only in " + describe(later.back()));
}

}  // namespace countercheck
