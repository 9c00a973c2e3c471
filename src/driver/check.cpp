#include "driver/check.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "catalog/architecture.hpp"
#include "driver/ignores.hpp"
#include "rules/definitions.hpp"
#include "rules/list.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace countercheck {
namespace {

Checked check_document(const DocumentPtr& document, const Target& target,
                       const Settings& settings) {
  Verdict verdict = check_definitions(*document, target, settings.purpose);
  apply_ignores(document->source, document->yaml, verdict.diagnostics, [&] {
    Target any = target;
    any.architectures.clear();
    any.gpus.clear();
    return check_definitions(*document, any, Purpose::StockProfiler).diagnostics;
  });
  apply_severities(settings.severities, verdict.diagnostics);
  return {
      {{document, &document->source}, std::move(verdict.diagnostics), document->counters.size()},
      document,
      {},
      std::move(verdict.architectures),
      verdict.standalone};
}

// For a file that is not the subject of the check.
FileReport only_from(Severity least, FileReport file) {
  Diagnostics& found = file.diagnostics;
  const auto is_mild = [&](const Diagnostic& one) { return one.severity < least; };
  found.erase(std::remove_if(found.begin(), found.end(), is_mild), found.end());
  file.counters = 0;
  return file;
}

}  // namespace

Report start_report(const Target& target) {
  Report report;
  report.rocm = target.release.name;
  const Document* table = target.table.document();
  report.table = table != nullptr ? table->source.name : "built-in";
  report.table_text = describe_table(target);
  report.architectures = target.architectures;
  if (target.gpus.size() == 1) report.gpu = target.gpus.front().name;
  return report;
}

Checked check_text(const std::string& name, std::string text, const Settings& settings) {
  Input input =
      read_input({name, std::move(text), !starts_with(name, "<") && !starts_with(name, "/dev/")});
  if (!is_list(input.kind)) return check_definition_file(read_document(std::move(input)), settings);
  CounterList list = read_counter_list(std::move(input), settings.target->release);
  return check_counter_list(list, settings);
}

std::vector<DocumentPtr> read_job_extras(CounterList& list) {
  std::vector<DocumentPtr> extras;
  std::map<std::string_view, DocumentPtr> by_path;
  for (const Job& job : list.jobs) {
    const auto [known, is_new] = by_path.try_emplace(job.extra_counters.value);
    if (is_new && job.extra_counters) {
      const std::string written(job.extra_counters.value);
      const std::string beside = parent_folder(list.input->source.name) + "/" + written;
      const std::string& path = !is_file(written) && is_file(beside) ? beside : written;
      try {
        // A list that named a pipe or a terminal would make an editor wait for ever.
        if (is_file(path) && !is_regular_file(path)) {
          throw Error(quote(path) + " is no regular file");
        }
        known->second = read_document(path, read_file(path));
      } catch (const Error& error) {
        add(list.diagnostics, Rule::InvalidJob, job.extra_counters.span, error.what(),
            "the path counts from the folder in which rocprofv3 runs");
      }
    }
    extras.push_back(known->second);
  }
  return extras;
}

Checked check_counter_list(CounterList& list, const Settings& settings) {
  const Target& target = *settings.target;
  const Source& source = list.input->source;
  Checked checked{{{list.input, &source}, {}, 0},
                  std::make_shared<Document>(),
                  settings.target,
                  target.architectures,
                  false,
                  true,
                  read_job_extras(list)};
  checked.file.diagnostics = check_list(list, target, checked.job_extras);
  apply_ignores(source, list.input->yaml, checked.file.diagnostics, [&] {
    Target every = target;
    every.architectures = architectures_with_counters(target);
    return check_list(list, every, checked.job_extras);
  });
  apply_severities(settings.severities, checked.file.diagnostics);
  for (const Job& job : list.jobs) {
    for (const Group& group : job.groups) checked.file.counters += group.requests.size();
  }
  std::set<const Document*> seen{nullptr};
  for (const DocumentPtr& extra : checked.job_extras) {
    if (!seen.insert(extra.get()).second) continue;
    FileReport file = only_from(Severity::Error, check_definition_file(extra, settings).file);
    if (!file.diagnostics.empty()) checked.faulty_extras.push_back(std::move(file));
  }
  return checked;
}

Checked check_definition_file(const DocumentPtr& document, const Settings& settings) {
  const std::string& name = document->source.name;
  Target target = *settings.target;
  // An extra file itself sees only those before it.
  const auto is_it = [&](const DocumentPtr& extra) {
    return is_same_file(name, extra->source.name);
  };
  target.extras.erase(std::find_if(target.extras.begin(), target.extras.end(), is_it),
                      target.extras.end());
  Checked checked = check_document(document, target, settings);
  checked.target = std::make_shared<const Target>(std::move(target));
  return checked;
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
    if (!contains(report.table_text, own.table_text)) report.table_text += ", " + own.table_text;
    if (report.gpu != own.gpu) report.gpu.clear();
  }
  report.architectures.insert(report.architectures.end(), checked.architectures.begin(),
                              checked.architectures.end());
  sort_architectures(report.architectures);
  report.files.push_back(checked.file);
  report.files.insert(report.files.end(), checked.faulty_extras.begin(),
                      checked.faulty_extras.end());
}

void check_extras(const Settings& settings, Report& report, Severity least) {
  Target added_to_table = *settings.target;
  added_to_table.standalone = false;
  for (const DocumentPtr& extra : added_to_table.extras) {
    const auto is_it = [&](const FileReport& file) {
      return is_same_file(file.source->name, extra->source.name);
    };
    if (std::any_of(report.files.begin(), report.files.end(), is_it)) continue;
    FileReport file = only_from(least, check_document(extra, added_to_table, settings).file);
    if (!file.diagnostics.empty()) report.files.push_back(std::move(file));
  }
}

void apply_severities(const Severities& severities, Diagnostics& diagnostics) {
  if (severities.empty()) return;
  Diagnostics kept;
  for (Diagnostic& diagnostic : diagnostics) {
    const auto configured = severities.find(diagnostic.rule);
    const auto severity = configured != severities.end() ? configured->second : diagnostic.severity;
    if (!severity) continue;
    diagnostic.severity = *severity;
    kept.push_back(std::move(diagnostic));
  }
  diagnostics = std::move(kept);
}

FileReport& add_argument(Report& report, const std::string& argument) {
  report.files.push_back({std::make_shared<Source>(make_source("<argument>", argument)), {}, 0});
  return report.files.back();
}

}  // namespace countercheck
