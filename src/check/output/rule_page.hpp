#pragma once

#include <string_view>

#include "base/diagnostics/rule.hpp"

namespace countercheck {

/// A rule's section of docs/rules.md, in Markdown, so that the page is written once.
std::string_view page_of(const RuleInfo& rule);

}  // namespace countercheck
