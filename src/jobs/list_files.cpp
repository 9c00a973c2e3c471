#include "jobs/list_files.hpp"

#include <algorithm>
#include <set>

#include "jobs/rules/list.hpp"
#include "jobs/rules/mentions.hpp"
#include "jobs/rules/metrics_path.hpp"

namespace countercheck {

Judgement judge_list(const CounterList& list, const Settings& settings) {
  const Targets targets = all_targets(settings);
  const auto judge = [&list, purpose = settings.purpose](const Target& target) {
    Findings findings = check_list(list, target, purpose);
    for (Finding& finding : check_mentions(list, target)) findings.push_back(std::move(finding));
    return findings;
  };
  Judgement use{settings, judge_on_each(targets, judge), settings.target->architectures};
  if (!list.jobs.empty()) {
    use.on_older_release = [&list, purpose = settings.purpose](const Target& target) {
      return check_list(list, target, purpose);
    };
  }
  use.on_any_target = [targets, judge] {
    return judge_on_each(targets, [&](Target target) {
      target.architectures = architectures_with_counters(target);
      return judge(target);
    });
  };
  return use;
}

FileFacts facts_of(const CounterList& list) {
  FileFacts facts{{{list.input, &list.input->source}, {}}, &list.input->yaml};
  facts.is_list = true;
  facts.may_quote_comments = list.input->kind == InputKind::Text;
  facts.commands = list.commands;
  facts.is_in_branch = [&list](Span span) { return lies_in_branch(list, span); };
  std::set<std::pair<Span, std::string_view>> names;  // A script may ask for one many times.
  for (const Job& job : list.jobs) {
    for (const Job& part : job.written_list ? job.list->jobs : std::vector<Job>()) {
      for (const Group& group : part.groups) facts.report.counters += group.requests.size();
    }
    for (const Group& group : job.groups) {
      for (const Request& request : group.requests) names.emplace(request.span, request.text);
    }
    facts.report.counters += job.thread_trace_counters.size();
  }
  facts.report.counters += names.size();
  return facts;
}

void check_environment(Report& report, const Settings& settings) {
  const auto& path = settings.target->metrics_path;
  if (!path) return;
  const auto source = std::make_shared<const Source>(make_source("<environment>", *path));
  const auto judge = [](const Target& target) {
    Findings findings;
    append(findings, check_metrics_path(target));
    return findings;
  };
  FileReport file =
      finish({{source, {}}}, {{settings, judge_on_each(all_targets(settings), judge)}});
  const auto is_reported = [&](const FileReport& other) {
    return other.source->name == source->name;
  };
  if (!file.diagnostics.empty() &&
      std::none_of(report.files.begin(), report.files.end(), is_reported)) {
    report.files.push_back(std::move(file));
  }
}

}  // namespace countercheck
