#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "catalog/architecture.hpp"
#include "commands.hpp"
#include "driver/check.hpp"
#include "driver/query.hpp"
#include "environment.hpp"
#include "evaluate/bindings.hpp"
#include "output.hpp"
#include "report/explanation.hpp"
#include "report/json.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace countercheck::cli {
namespace {

struct Explained {
  ResolvedQuery subject;
  Explanation explanation;
};

// The architectures that have every name of a counter or an expression.
std::vector<std::string> architectures_for(const Target& target, const std::string& subject) {
  std::vector<std::string> found = architectures_with(target, subject);
  if (!found.empty()) return found;
  found = architectures_with_counters(target);
  const Expression formula = parse_expression(subject);
  std::unordered_set<std::string_view> seen;
  for (const Node& node : formula.nodes) {
    const auto name = slice(subject, node.name);
    if (!refers_to_counter(node.kind) || !seen.insert(name).second || found.empty()) continue;
    const auto having = architectures_with(target, name);
    const auto lacks = [&](const std::string& architecture) {
      return std::find(having.begin(), having.end(), architecture) == having.end();
    };
    found.erase(std::remove_if(found.begin(), found.end(), lacks), found.end());
  }
  return found;
}

std::vector<std::string> architectures_to_show(const Target& target,
                                               const std::vector<std::string>& having) {
  if (!target.architectures.empty()) return target.architectures;
  const bool usual = having.empty() || std::count(having.begin(), having.end(), usual_architecture);
  if (usual) return {usual_architecture};
  const auto has_gpu = [](const std::string& name) {
    return gpus_of(name).front().topology.has_value();
  };
  const auto known = std::find_if(having.rbegin(), having.rend(), has_gpu);
  return {known != having.rend() ? *known : having.back()};
}

std::optional<Explained> explain(const std::string& text, const std::string& architecture,
                                 const Target& target, const Options& options, Report& report) {
  Explained result{resolve_query(text, architecture, target, report), {}};
  if (result.subject.symbol == nullptr) return std::nullopt;
  ArchitectureContext& context = *result.subject.context;
  const Symbol& symbol = *result.subject.symbol;
  result.explanation.title = text;
  result.explanation.derivation = derive(context, symbol);
  result.explanation.value = fixed_value(context, symbol);
  if (options.used_by) result.explanation.users = users_of(context, symbol);
  if (!result.explanation.derivation.expanded) {
    add(add_argument(report, text).diagnostics, Rule::LimitExceeded, {},
        fmt::format("the expanded formula of {} is over 100 kB, and is left out", quote(text)))
        .severity = Severity::Note;
  }
  return result;
}

}  // namespace

int run_explain(const Options& options) {
  if (options.arguments.empty()) throw Error("name a counter or give an expression to explain");
  const Settings settings = settings_of(options);
  const Target& target = *settings.target;
  Report report = start_report(target);
  check_extras(settings, report);
  std::vector<Explained> explained;
  for (const std::string& subject : options.arguments) {
    const auto having = architectures_for(target, subject);
    for (const std::string& architecture : architectures_to_show(target, having)) {
      if (auto one = explain(subject, architecture, target, options, report)) {
        one->explanation.architectures = having;
        explained.push_back(std::move(*one));
      }
    }
  }
  if (options.format == "json") {
    JsonWriter json = begin_json(report);
    json.key("counters").begin_array();
    for (const Explained& one : explained) {
      write_explanation(json, one.explanation, *one.subject.context);
    }
    print(json.end().end().take());
  } else {
    std::vector<std::string> pages;
    pages.reserve(explained.size());
    for (const Explained& one : explained) {
      pages.push_back(render_explanation(one.explanation, *one.subject.context));
    }
    print_findings(report, options);
    print(join(pages, "\n"));
  }
  return exit_status(report, options);
}

}  // namespace countercheck::cli
