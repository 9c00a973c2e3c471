#include "check/output/rule_page.hpp"

#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {

namespace {

constexpr char rule_pages[] =
#include "rule_pages.inc"
    ;

}  // namespace

std::string_view page_of(const RuleInfo& rule) {
  const std::string_view all(rule_pages, sizeof rule_pages - 1);
  const std::string heading = fmt::format("\n### {}\n", rule.id);
  const auto start = all.find(heading);
  if (start == std::string_view::npos) return {};
  const auto page = all.substr(start + heading.size());
  return trim(page.substr(0, page.find("\n##")));
}

}  // namespace countercheck
