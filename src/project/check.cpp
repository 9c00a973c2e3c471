#include "project/check.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/files.hpp"
#include "check/rules/across_targets.hpp"
#include "check/rules/definitions.hpp"
#include "jobs/rules/metrics_path.hpp"
#include "model/catalog/architecture.hpp"

namespace countercheck {

namespace {

// For a file that only supplies definitions.
FileReport finish_support(const DocumentPtr& document, Diagnostics diagnostics,
                          const Settings& settings, Demand* demand) {
  RawFindings raw{{{document, &document->source}, std::move(diagnostics)}, &document->yaml};
  raw.file.is_supporting = true;
  raw.demand = demand;
  return finish(std::move(raw), settings);
}

FileReport check_job_definitions(const DocumentPtr& document, const Settings& settings,
                                 SharedWork& shared, Demand* demand) {
  const auto judge = [&](const Target& target) {
    const Target& as_loaded =
        target.standalone ? shared.variant_of(target, TargetVariant::AddedToTable) : target;
    return shared.judge(document, as_loaded, settings.purpose).diagnostics;
  };
  return finish_support(document, judge_on_each(all_targets(settings), judge), settings, demand);
}

// The target's own table would otherwise be a duplicate of itself.
const Target& target_for(const Document& document, const Target& target, SharedWork& shared) {
  const TableFile* table = target.table.file();
  const bool is_table = table != nullptr && is_same_file(table->path, document.source.name);
  return is_table ? shared.variant_of(target, TargetVariant::InPlaceOfTable) : target;
}

Checked check_document(const DocumentPtr& document, const Settings& settings, SharedWork& shared) {
  Checked checked{document, {}, settings.target, {}};
  const auto judge = [&](const Target& target) {
    Verdict verdict =
        shared.judge(document, target_for(*document, target, shared), settings.purpose);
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
      const Target& any = shared.variant_of(target, TargetVariant::NoHardware);
      return shared.judge(document, target_for(*document, any, shared), settings.purpose)
          .diagnostics;
    });
  };
  checked.file = finish(std::move(raw), settings);
  return checked;
}

FileReport check_list_itself(const CounterList& list, const Settings& settings,
                             SharedWork& shared) {
  const Targets targets = all_targets(settings);
  const auto judge = [&](const Target& target) {
    return shared.judge(list, target, settings.purpose);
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
    return judge_on_each(targets, [&](const Target& target) {
      return judge(shared.variant_of(target, TargetVariant::EveryArchitecture));
    });
  };
  return finish(std::move(raw), settings);
}

Checked check_counter_list(CounterList list, const Settings& settings, SharedWork& shared,
                           Demand* demand) {
  Checked checked{{},
                  check_list_itself(list, settings, shared),
                  settings.target,
                  settings.target->architectures};
  for (const CounterList* given : job_lists(list)) {
    checked.job_files.push_back(check_list_itself(*given, settings, shared));
  }
  for (const DocumentPtr& document : job_definitions(list)) {
    if (!shared.claim(document, *settings.target)) continue;
    checked.job_files.push_back(check_job_definitions(document, settings, shared, demand));
  }
  checked.input = std::move(list);
  return checked;
}

// One mistake stays one finding, in the words of the use where it is worst.
void add_findings(FileReport& file, const FileReport& other_use) {
  if (other_use.diagnostics.empty() || file.source->text != other_use.source->text) return;
  Diagnostics& all = file.diagnostics;
  const auto mistake_of = [](const Diagnostic& one) {
    return std::tuple(one.span, one.rule, one.cause);
  };
  std::map<std::tuple<Span, Rule, std::string>, std::size_t> places;
  for (std::size_t i = 0; i < all.size(); ++i) places.emplace(mistake_of(all[i]), i);
  for (Diagnostic found : other_use.diagnostics) {
    const auto place = places.find(mistake_of(found));
    if (place == places.end()) {
      if (found.fix) found.fix->safe = false;
      all.push_back(std::move(found));
    } else if (Diagnostic& known = all[place->second]; found.severity > known.severity) {
      found.fix = std::move(known.fix);
      known = std::move(found);
    }
  }
  sort_and_deduplicate(all);
}

}  // namespace

Parsed parse_input(Input input, ReferencedFiles* shared) {
  if (is_list(input.kind)) return read_counter_list(std::move(input), shared);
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

Target target_before(const Checked& checked) {
  const auto* document = std::get_if<DocumentPtr>(&checked.input);
  return document != nullptr ? without_extra(**document, *checked.target) : *checked.target;
}

Checked check_parsed(Parsed input, const Settings& settings, Demand* demand) {
  SharedWork unshared;
  return check_parsed(std::move(input), settings, unshared, demand);
}

Checked check_parsed(Parsed input, const Settings& settings, SharedWork& shared, Demand* demand) {
  auto* list = std::get_if<CounterList>(&input);
  Checked checked = list != nullptr
                        ? check_counter_list(std::move(*list), settings, shared, demand)
                        : check_document(std::get<DocumentPtr>(input), settings, shared);
  checked.other_targets = settings.other_targets;
  return checked;
}

Checked check_text(NamedText text, const Settings& settings) {
  return check_parsed(parse_input(read_input(std::move(text))), settings);
}

void add_targets_of(Report& report, const Checked& checked) {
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
}

void add_to_report(Report& report, Checked checked) {
  add_targets_of(report, checked);
  report.files.push_back(std::move(checked.file));
}

void add_uses_of_files(Report& report, const std::vector<FileReport>& uses) {
  if (uses.empty()) return;
  std::map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < report.files.size(); ++i) {
    places.emplace(absolute_path(report.files[i].source->name), i);
  }
  for (const FileReport& use : uses) {
    if (use.is_supporting && use.diagnostics.empty()) continue;
    const auto [place, is_new] =
        places.emplace(absolute_path(use.source->name), report.files.size());
    if (is_new) {
      report.files.push_back(use);
    } else {
      add_findings(report.files[place->second], use);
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

std::vector<FileReport> uses_of_extras(const Settings& settings, std::set<std::string> judged,
                                       Demand* demand, const Inputs& inputs) {
  const Targets targets = all_targets(settings);
  const std::vector<DocumentPtr>& extras = settings.target->extras;
  std::map<const Target*, std::vector<Verdict>> verdicts;
  std::vector<FileReport> uses;
  for (std::size_t i = 0; i < extras.size(); ++i) {
    if (!judged.insert(absolute_path(extras[i]->source.name)).second) continue;
    const auto take = [&](const Target& target) {
      std::vector<Verdict>& all = verdicts[&target];
      if (all.empty()) all = check_extra_files(target, settings.purpose, inputs);
      return std::move(all[i].diagnostics);
    };
    uses.push_back(finish_support(extras[i], judge_on_each(targets, take), settings, demand));
  }
  return uses;
}

void check_extras(Report& report, const Settings& settings, Demand* demand, const Inputs& inputs) {
  if (settings.target->extras.empty()) return;
  std::set<std::string> reported;
  for (const FileReport& file : report.files) reported.insert(absolute_path(file.source->name));
  add_uses_of_files(report, uses_of_extras(settings, std::move(reported), demand, inputs));
}

}  // namespace countercheck
