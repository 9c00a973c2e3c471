// The short tables and pages, for people.
#pragma once

#include <string>
#include <vector>

#include "base/diagnostics/rule.hpp"
#include "explore/coverage.hpp"
#include "explore/listing.hpp"

namespace countercheck {

std::string render_text(const std::vector<RuleInfo>& rules);
std::string render_text(const std::vector<ListedGpu>& gpus);
std::string render_text(const std::vector<ListedBlock>& blocks);
std::string render_text(const Coverage& coverage);
std::string render_text(const std::vector<ListedCounter>& counters);
std::string render_rule_page(const RuleInfo& rule);

std::string render_json(const Report& report, const std::vector<RuleInfo>& rules);
std::string render_json(const Report& report, const std::vector<ListedGpu>& gpus);
std::string render_json(const Report& report, const std::vector<ListedBlock>& blocks);
std::string render_json(const Report& report, const std::vector<ListedCounter>& counters);
std::string render_json(const Report& report, const Coverage& coverage);
std::string render_rule_json(const RuleInfo& rule);

}  // namespace countercheck
