#include "driver/check.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "catalog/architecture.hpp"
#include "driver/earlier_files.hpp"
#include "rules/across_targets.hpp"
#include "rules/definitions.hpp"
#include "rules/list.hpp"
#include "rules/metrics_path.hpp"
#include "support/files.hpp"

namespace countercheck {

namespace {

// An extra file itself sees only those before it.
Target target_for_file(const Document& document, Target target) {
  const auto is_it = [&](const DocumentPtr& extra) {
    return extra.get() == &document || is_same_file(document.source.name, extra->source.name);
  };
  target.extras.erase(std::find_if(target.extras.begin(), target.extras.end(), is_it),
                      target.extras.end());
  return target;
}

// For a file that only supplies definitions.
FileReport check_support(const DocumentPtr& document, const Settings& settings, Demand* demand,
                         const Inputs& inputs) {
  const auto judge = [&](const Target& target) {
    Target added_to_table = target_for_file(*document, target);
    added_to_table.standalone = false;
    return check_definitions(*document, added_to_table, settings.purpose, inputs).diagnostics;
  };
  RawFindings raw{{{document, &document->source}, judge_on_each(all_targets(settings), judge)},
                  &document->yaml};
  raw.is_supporting = true;
  raw.demand = demand;
  return finish(std::move(raw), settings);
}

Checked check_document(const DocumentPtr& document, const Settings& settings) {
  Checked checked{document,
                  {},
                  std::make_shared<const Target>(target_for_file(*document, *settings.target)),
                  {}};
  const auto judge = [&](const Target& target) {
    Verdict verdict =
        check_definitions(*document, target_for_file(*document, target), settings.purpose);
    checked.architectures = std::move(verdict.architectures);
    checked.standalone = verdict.standalone;
    return std::move(verdict.diagnostics);
  };
  const Targets targets = all_targets(settings);
  RawFindings raw{{{document, &document->source},
                   judge_on_each(targets, judge),
                   document->counters.size(),
                   document->metrics.size()},
                  &document->yaml};
  raw.on_any_target = [&] {
    return judge_on_each(targets, [&](const Target& target) {
      Target any = target_for_file(*document, target);
      any.architectures.clear();
      any.gpus.clear();
      return check_definitions(*document, any, settings.purpose).diagnostics;
    });
  };
  checked.file = finish(std::move(raw), settings);
  return checked;
}

FileReport check_list_itself(const CounterList& list, const Settings& settings) {
  const Targets targets = all_targets(settings);
  const auto judge = [&](const Target& target) {
    return check_list(list, target, settings.purpose);
  };
  std::function<bool(Span)> is_in_branch;
  if (!list.branches.empty()) is_in_branch = [&](Span span) { return lies_in_branch(list, span); };
  RawFindings raw{{{list.input, &list.input->source}, judge_on_each(targets, judge, is_in_branch)},
                  &list.input->yaml};
  raw.commands = list.commands;
  for (const Job& job : list.jobs) {
    for (const Group& group : job.groups) raw.file.counters += group.requests.size();
    raw.file.counters += job.thread_trace_counters.size();
  }
  raw.on_any_target = [&] {
    return judge_on_each(targets, [&](Target every) {
      every.architectures = architectures_with_counters(every);
      return check_list(list, every, settings.purpose);
    });
  };
  return finish(std::move(raw), settings);
}

Checked check_counter_list(CounterList list, const Settings& settings, Demand* demand) {
  Checked checked{
      {}, check_list_itself(list, settings), settings.target, settings.target->architectures};
  for (const CounterList* given : job_lists(list)) {
    checked.job_files.push_back(check_list_itself(*given, settings));
  }
  for (const DocumentPtr& document : job_definitions(list)) {
    FileReport file = check_support(document, settings, demand, {});
    if (!file.diagnostics.empty()) checked.job_files.push_back(std::move(file));
  }
  checked.input = std::move(list);
  return checked;
}

}  // namespace

Parsed parse_input(Input input) {
  if (is_list(input.kind)) return read_counter_list(std::move(input));
  return read_document(std::move(input));
}

const Source& source_of(const Parsed& parsed) {
  if (const auto* list = std::get_if<CounterList>(&parsed)) return list->input->source;
  return std::get<DocumentPtr>(parsed)->source;
}

std::vector<DocumentPtr> documents_among(const std::vector<const Parsed*>& inputs) {
  std::vector<DocumentPtr> documents;
  for (const Parsed* input : inputs) {
    const auto* list = std::get_if<CounterList>(input);
    for (const DocumentPtr& document :
         list != nullptr ? job_definitions(*list) : std::vector{std::get<DocumentPtr>(*input)}) {
      documents.push_back(document);
    }
  }
  return documents;
}

Checked check_parsed(Parsed input, const Settings& settings, Demand* demand) {
  auto* list = std::get_if<CounterList>(&input);
  Checked checked = list != nullptr ? check_counter_list(std::move(*list), settings, demand)
                                    : check_document(std::get<DocumentPtr>(input), settings);
  checked.other_targets = settings.other_targets;
  return checked;
}

Checked check_text(NamedText text, const Settings& settings) {
  return check_parsed(parse_input(read_input(std::move(text))), settings);
}

void add_to_report(Report& report, const Checked& checked) {
  const auto report_on = [&](const Target& target) {
    Report own = start_report(target);
    if (checked.standalone) {
      own.table = "standalone";
      own.table_texts = {"standalone table"};
    }
    return own;
  };
  const Report last = report_on(*checked.target);
  if (report.files.empty()) {
    report.rocm = last.rocm;
    report.table = last.table;
    report.releases.clear();
    report.gpus.clear();
    report.table_texts.clear();
  }
  for (const auto& target : checked.other_targets) add_targets_of(report, report_on(*target));
  add_targets_of(report, last);
  report.architectures.insert(report.architectures.end(), checked.architectures.begin(),
                              checked.architectures.end());
  sort_architectures(report.architectures);
  report.files.push_back(checked.file);
}

void add_job_files(Report& report, const std::vector<FileReport>& job_files) {
  if (job_files.empty()) return;
  std::map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < report.files.size(); ++i) {
    places.emplace(absolute_path(report.files[i].source->name), i);
  }
  for (const FileReport& file : job_files) {
    const auto [place, is_new] =
        places.emplace(absolute_path(file.source->name), report.files.size());
    if (is_new) {
      report.files.push_back(file);
    } else if (FileReport& known = report.files[place->second];
               known.source->text == file.source->text) {
      known.diagnostics.insert(known.diagnostics.end(), file.diagnostics.begin(),
                               file.diagnostics.end());
      sort_and_deduplicate(known.diagnostics);
    }
  }
}

void check_environment(Report& report, const Settings& settings) {
  const auto& path = settings.target->metrics_path;
  if (!path) return;
  const auto source = std::make_shared<const Source>(make_source("<environment>", *path));
  FileReport file =
      finish({{source, judge_on_each(all_targets(settings), check_metrics_path)}}, settings);
  const auto is_reported = [&](const FileReport& other) {
    return other.source->name == source->name;
  };
  if (!file.diagnostics.empty() &&
      std::none_of(report.files.begin(), report.files.end(), is_reported)) {
    report.files.push_back(std::move(file));
  }
}

void check_extras(Report& report, const Settings& settings, Demand* demand, const Inputs& inputs) {
  if (settings.target->extras.empty()) return;
  std::set<std::string> seen;
  for (const FileReport& file : report.files) seen.insert(absolute_path(file.source->name));
  Settings bare = settings;
  adjust_targets(bare, [](Target& target) { target.extras = std::vector<DocumentPtr>(); });
  bare.files.clear();
  EarlierFiles earlier;
  for (const DocumentPtr& extra : settings.target->extras) {
    if (seen.insert(absolute_path(extra->source.name)).second) {
      Settings own = bare;
      adjust_targets(
          own, [needed = earlier.needed_by(*extra)](Target& target) { target.extras = needed; });
      FileReport file = check_support(extra, own, demand, inputs);
      if (!file.diagnostics.empty()) report.files.push_back(std::move(file));
    }
    earlier.add(extra);
  }
}

}  // namespace countercheck
