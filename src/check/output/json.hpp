// Each command's output as one JSON document.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics/rule.hpp"
#include "check/report.hpp"
#include "collect/plan_list.hpp"
#include "explore/convert/conversion.hpp"
#include "explore/coverage.hpp"
#include "explore/diff.hpp"
#include "explore/explain.hpp"
#include "explore/listing.hpp"
#include "jobs/events/events.hpp"
#include "results/evaluate_values.hpp"

namespace countercheck {

/// What `check` may add to its report.
struct CheckAdditions {
  bool statistics = false;
  std::optional<std::string> diff;
};

std::string render_json(const Report& report, const CheckAdditions& additions = {});
std::string render_json(const ExplainOutcome& outcome);
std::string render_json(const DiffOutcome& outcome);
std::string render_json(const EventsOutcome& outcome);
std::string render_json(const ConvertOutcome& outcome);
std::string render_json(const PlanOutcome& outcome);
std::string render_json(const ValuesOutcome& outcome);
std::string render_json(const Report& report, const std::vector<RuleInfo>& rules);
std::string render_json(const Report& report, const std::vector<ListedGpu>& gpus);
std::string render_json(const Report& report, const std::vector<ListedBlock>& blocks);
std::string render_json(const Report& report, const Coverage& coverage);
std::string render_json(const Report& report, const std::vector<ListedCounter>& counters);
std::string render_rule_json(const RuleInfo& rule);

}  // namespace countercheck
