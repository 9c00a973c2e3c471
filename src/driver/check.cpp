#include "driver/check.hpp"

#include <algorithm>

#include "catalog/architecture.hpp"
#include "rules/definitions.hpp"
#include "rules/list.hpp"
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
FileReport check_support(const DocumentPtr& document, const Target& target,
                         const Settings& settings, Demand* demand, const Inputs& inputs) {
  Verdict verdict = check_definitions(*document, target, settings.purpose, inputs);
  RawFindings raw{{{document, &document->source}, std::move(verdict.diagnostics)}, &document->yaml};
  raw.is_supporting = true;
  raw.demand = demand;
  return finish(std::move(raw), settings);
}

Checked check_document(const DocumentPtr& document, const Settings& settings) {
  const auto target = std::make_shared<const Target>(target_for_file(*document, *settings.target));
  Verdict verdict = check_definitions(*document, *target, settings.purpose);
  RawFindings raw{
      {{document, &document->source}, std::move(verdict.diagnostics), document->counters.size()},
      &document->yaml};
  raw.on_any_target = [&] {
    Target any = *target;
    any.architectures.clear();
    any.gpus.clear();
    return check_definitions(*document, any, settings.purpose).diagnostics;
  };
  return {document, finish(std::move(raw), settings), target, std::move(verdict.architectures),
          verdict.standalone};
}

Checked check_counter_list(CounterList list, const Settings& settings, Demand* demand) {
  const Target& target = *settings.target;
  RawFindings raw{{{list.input, &list.input->source}, check_list(list, target)}, &list.input->yaml};
  for (const Job& job : list.jobs) {
    for (const Group& group : job.groups) raw.file.counters += group.requests.size();
  }
  raw.on_any_target = [&] {
    Target every = target;
    every.architectures = architectures_with_counters(target);
    return check_list(list, every);
  };
  Checked checked{{}, finish(std::move(raw), settings), settings.target, target.architectures};
  for (const DocumentPtr& document : job_definitions(list)) {
    FileReport file =
        check_support(document, target_for_file(*document, target), settings, demand, {});
    if (!file.diagnostics.empty()) checked.job_files.push_back(std::move(file));
  }
  checked.input = std::move(list);
  return checked;
}

bool has_file(const Report& report, const Source& source) {
  return std::any_of(report.files.begin(), report.files.end(), [&](const FileReport& file) {
    return is_same_file(file.source->name, source.name);
  });
}

}  // namespace

Parsed parse_input(Input input, const Release& release) {
  if (is_list(input.kind)) return read_counter_list(std::move(input), release);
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
  if (auto* list = std::get_if<CounterList>(&input)) {
    return check_counter_list(std::move(*list), settings, demand);
  }
  return check_document(std::get<DocumentPtr>(input), settings);
}

Checked check_text(NamedText text, const Settings& settings) {
  return check_parsed(parse_input(read_input(std::move(text)), settings.target->release), settings);
}

void add_to_report(Report& report, const Checked& checked) {
  Report own = start_report(*checked.target);
  if (checked.standalone) {
    own.table = "standalone";
    own.table_text = "standalone table";
  }
  if (report.files.empty()) {
    report.rocm = own.rocm;
    report.table = own.table;
    report.table_text = own.table_text;
    report.gpu = own.gpu;
  } else {
    const bool is_listed = contains(", " + report.table_text + ", ", ", " + own.table_text + ", ");
    if (!is_listed) report.table_text += ", " + own.table_text;
    if (report.gpu != own.gpu) report.gpu.clear();
  }
  report.architectures.insert(report.architectures.end(), checked.architectures.begin(),
                              checked.architectures.end());
  sort_architectures(report.architectures);
  report.files.push_back(checked.file);
}

void add_job_files(Report& report, const std::vector<FileReport>& job_files) {
  for (const FileReport& file : job_files) {
    if (!has_file(report, *file.source)) report.files.push_back(file);
  }
}

void check_extras(Report& report, const Settings& settings, Demand* demand, const Inputs& inputs) {
  if (settings.target->extras.empty()) return;
  Target added_to_table = *settings.target;
  added_to_table.standalone = false;
  for (const DocumentPtr& extra : added_to_table.extras) {
    if (has_file(report, extra->source)) continue;
    FileReport file = check_support(extra, added_to_table, settings, demand, inputs);
    if (!file.diagnostics.empty()) report.files.push_back(std::move(file));
  }
}

}  // namespace countercheck
