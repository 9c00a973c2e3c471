#include <fmt/core.h>

#include <algorithm>

#include "commands.hpp"
#include "driver/check.hpp"
#include "output.hpp"
#include "report/json.hpp"
#include "support/error.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace countercheck::cli {
namespace {

// docs/rules.md, so that the page is written once.
constexpr char rule_pages[] =
#include "rule_pages.inc"
    ;

std::string_view page_of(const RuleInfo& rule) {
  const std::string_view all(rule_pages, sizeof rule_pages - 1);
  const std::string heading = fmt::format("\n### {}\n", rule.id);
  const auto start = all.find(heading);
  if (start == std::string_view::npos) return {};
  const auto page = all.substr(start + heading.size());
  return trim(page.substr(0, page.find("\n##")));
}

// Examples are indented in place of their fences.
std::string for_terminal(std::string_view page) {
  std::string out;
  bool in_example = false;
  while (!page.empty()) {
    const auto line = page.substr(0, page.find('\n'));
    page.remove_prefix(std::min(line.size() + 1, page.size()));
    if (starts_with(line, "```")) {
      in_example = !in_example;
    } else {
      out.append(in_example ? "    " : "").append(line).push_back('\n');
    }
  }
  return out;
}

}  // namespace

int run_rule(const Options& options) {
  const char* hint = "'countercheck list --rules' names them all";
  if (options.arguments.size() != 1) throw Error(fmt::format("name one rule; {}", hint));
  const std::string& id = options.arguments.front();
  const auto found = find_rule(id);
  if (!found) {
    const auto suggestion = nearest_rule(id);
    throw Error(fmt::format("unknown rule {}: {}", quote(id),
                            suggestion.empty() ? std::string(hint) : did_you_mean(suggestion)));
  }
  const RuleInfo& rule = info(*found);
  if (options.format == "json") {
    JsonWriter json = begin_json(start_report(Target{}));
    json.key("rule").begin_object().key("id").text(rule.id);
    json.key("severity").text(name_of(rule.severity)).key("summary").text(rule.summary);
    print(json.key("page").text(page_of(rule)).end().end().take());
  } else {
    print(fmt::format("{} ({}): {}\n\n{}", rule.id, name_of(rule.severity), rule.summary,
                      for_terminal(page_of(rule))));
  }
  return success;
}

}  // namespace countercheck::cli
