#include "model/catalog/standard_metrics.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/catalog/data_fields.hpp"

namespace countercheck {
namespace {

constexpr const char* metrics_text =
#include "standard_metrics.inc"
    ;

constexpr MetricSet metric_sets_row(std::string_view name, std::string_view metrics) {
  return {name, metrics};
}

constexpr MetricSet sets[] = {
#include "metric_sets.inc"
};

}  // namespace

bool is_dispatch_value(std::string_view name) { return is_one_of(name, dispatch_values); }

const std::vector<Counter>& standard_metrics() {
  static const DocumentPtr document = read_document("<standard metrics>", metrics_text);
  return document->metrics;
}

const Counter* find_standard_metric(std::string_view name) {
  // Their names are in lower case and those of counters are not, which spares most runs the file.
  if (std::any_of(name.begin(), name.end(), is_upper_case)) return nullptr;
  for (const Counter& metric : standard_metrics()) {
    if (metric.name.value == name) return &metric;
  }
  return nullptr;
}

const Definition* definition_on(const Counter& metric, std::string_view architecture) {
  for (const Definition& definition : metric.definitions) {
    for (const Field& name : definition.architectures) {
      if (name.value == architecture) return &definition;
    }
  }
  return nullptr;
}

std::vector<MetricSet> metric_sets() { return {std::begin(sets), std::end(sets)}; }

}  // namespace countercheck
