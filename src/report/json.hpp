// Each command's output as one JSON document.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diagnostics/rule.hpp"
#include "driver/conversion.hpp"
#include "driver/coverage.hpp"
#include "driver/diff.hpp"
#include "driver/evaluate_values.hpp"
#include "driver/events.hpp"
#include "driver/explain.hpp"
#include "driver/listing.hpp"
#include "driver/plan.hpp"
#include "driver/report.hpp"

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
