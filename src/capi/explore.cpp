#include <set>

#include "capi/report.hpp"
#include "explore/explain.hpp"
#include "explore/explain_output.hpp"
#include "explore/listing.hpp"
#include "model/analysis/metrics.hpp"

using namespace countercheck;
using namespace countercheck::capi;

struct countercheck_names {
  std::vector<std::string> items;
};

countercheck_status countercheck_list_counters(const countercheck_context* context,
                                               const char* pattern, countercheck_names** names,
                                               countercheck_error** error) {
  return create(names, error, COUNTERCHECK_BAD_TARGET, [&](countercheck_names& made) {
    require(context != nullptr && pattern != nullptr);
    CounterFilter filter;
    if (*pattern != '\0') filter.patterns = {pattern};
    std::set<std::string_view> seen;  // A name has a body for each group of architectures.
    for (const ListedCounter& counter : list_counters(filter, settings_of(*context))) {
      if ((!counter.is_metric || is_set_name(pattern)) && seen.insert(counter.name).second) {
        made.items.emplace_back(counter.name);
      }
    }
  });
}

const char* countercheck_names_item(const countercheck_names* names, size_t index) {
  return names != nullptr ? text_at(names->items, index) : nullptr;
}

void countercheck_names_free(countercheck_names* names) { delete names; }

countercheck_status countercheck_explain(const countercheck_context* context, const char* name,
                                         countercheck_report** report, countercheck_error** error) {
  return create(report, error, COUNTERCHECK_BAD_TARGET, [&](countercheck_report& made) {
    require(context != nullptr && name != nullptr);
    Settings settings = settings_of(*context);
    settings.purpose = Purpose::StockProfiler;
    const ExplainOutcome outcome = explain({name}, Users::LeftOut, settings);
    fill_report(made, outcome.report, render_text(outcome), render_json(outcome));
  });
}
