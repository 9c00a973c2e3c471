#include "jobs/lists/counter_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "jobs/lists/readers.hpp"
#include "model/catalog/job_keys.hpp"
#include "model/input/resemblance.hpp"

namespace countercheck {

namespace {

DocumentPtr read_definitions_of(const Job& job, CounterList& list, ReferencedFiles& files) {
  const std::string written(job.extra_counters.value);
  const std::string beside = path_in(parent_folder(list.input->source.name), written);
  const std::string& path = !is_file(written) && is_file(beside) ? beside : written;
  if (path != written) {
    Diagnostic& warning = add(list.diagnostics, Rule::InvalidJob, job.extra_counters.span,
                              fmt::format("{} lies beside the list, but rocprofv3 looks only in "
                                          "its working folder, and then ends in a traceback",
                                          quote(written)),
                              fmt::format("start rocprofv3 in {}, or write the whole path",
                                          quote(parent_folder(list.input->source.name))));
    warning.severity = Severity::Warning;
    warning.concern = Concern::DefinitionFile;
  }
  try {
    return files.definitions_in(path);
  } catch (const Error& error) {
    add(list.diagnostics, Rule::InvalidJob, job.extra_counters.span, error.what(),
        "the path counts from the folder in which rocprofv3 runs");
    return nullptr;
  }
}

void read_job_definitions(CounterList& list, ReferencedFiles& files) {
  std::map<std::string_view, DocumentPtr> by_path;
  for (Job& job : list.jobs) {
    if (!job.extra_counters) continue;
    const auto [known, is_new] = by_path.try_emplace(job.extra_counters.value);
    if (is_new) known->second = read_definitions_of(job, list, files);
    job.definitions = known->second;
  }
}

}  // namespace

const Setting* find_setting(const Job& job, std::string_view name) {
  for (const Setting& setting : job.settings) {
    if (setting.name == name) return &setting;
  }
  return nullptr;
}

bool collects_something(const Job& job) {
  const auto is_filled = [](const Group& group) { return !group.requests.empty(); };
  const auto collects = [](const Setting& setting) { return is_collecting_key(setting.name); };
  return std::any_of(job.groups.begin(), job.groups.end(), is_filled) ||
         std::any_of(job.settings.begin(), job.settings.end(), collects);
}

CounterList read_counter_list(Input input, ReferencedFiles* shared) {
  ReferencedFiles unshared;
  ReferencedFiles& files = shared != nullptr ? *shared : unshared;
  CounterList list;
  list.diagnostics = input.faults;
  list.input = std::make_shared<const Input>(std::move(input));
  const InputKind kind = list.input->kind;
  if (kind == InputKind::Xml) {
    const auto old_list = describe_other_kind(*list.input);
    add(list.diagnostics, Rule::WrongFormat, {},
        "this is XML, which rocprofv3 does not take as a list",
        old_list ? old_list->help : "rocprofv3 -i reads 'pmc:' lines, or jobs in YAML or JSON");
  } else if (list.input->yaml.root != nullptr) {
    read_job_list(list);
    read_job_definitions(list, files);
  } else if (list.diagnostics.empty() && kind == InputKind::Script) {
    read_script(list, files);
  } else if (kind == InputKind::Text) {
    read_other_text(list);
  } else if (list.diagnostics.empty()) {
    read_text_list(list);
  }
  return list;
}

CounterList list_of_names(const std::vector<std::string>& names) {
  auto input = std::make_shared<Input>();
  input->kind = InputKind::TextList;
  input->source = make_source("<names>", join(names, " "));
  const std::string& text = input->source.text;
  Group group{make_span(0, text.size()), parse_requests(text, 0, {})};
  for (Request& request : group.requests) request.is_unmatched_pattern = has_wildcard(request.text);
  CounterList list{std::move(input), {Job{}}, {}};
  list.jobs.front().groups.push_back(std::move(group));
  return list;
}

CounterList list_of_options(const std::vector<std::vector<std::string>>& passes) {
  constexpr std::string_view option = "--pmc";
  std::vector<std::string> texts;
  texts.reserve(passes.size());
  for (const auto& names : passes) texts.push_back(fmt::format("{} {}", option, join(names, " ")));
  auto input = std::make_shared<Input>();
  input->kind = InputKind::Script;
  input->source = make_source(arguments_name, join(texts, " "));
  Job job;
  std::size_t begin = 0;
  for (const std::string& text : texts) {
    const Span span = make_span(begin, begin + text.size());
    const Span names = make_span(begin + option.size(), span.end);
    job.groups.push_back({span, parse_requests(slice(input->source.text, names), names.begin, {})});
    job.settings.push_back({"pmc", {span.begin, names.begin}});
    begin = span.end + 1;
  }
  return {std::move(input), {std::move(job)}, {}};
}

std::vector<DocumentPtr> job_definitions(const CounterList& list) {
  std::vector<DocumentPtr> documents;
  std::set<const Document*> seen{nullptr};
  for (const Job& job : list.jobs) {
    if (!job.written_definitions && seen.insert(job.definitions.get()).second) {
      documents.push_back(job.definitions);
    }
  }
  return documents;
}

CounterList as_run_by(const Job& command, CounterList list) {
  const bool adds_work = command.is_incomplete || collects_something(command);
  for (Job& job : list.jobs) {
    if (!job.definitions) {
      job.definitions = command.definitions;
      job.written_definitions = command.written_definitions;
    }
    job.is_own_run = command.is_own_run;
    job.architecture = command.architecture;
    job.has_unknown_definitions = command.has_unknown_definitions;
    job.is_incomplete |= adds_work && !collects_something(job);
  }
  return list;
}

bool lies_in_branch(const CounterList& list, Span span) {
  const auto ends_before = [](Span branch, std::uint32_t at) { return branch.end <= at; };
  const auto branch =
      std::lower_bound(list.branches.begin(), list.branches.end(), span.begin, ends_before);
  return branch != list.branches.end() && branch->begin <= span.begin;
}

std::vector<std::string> releases_of(const CounterList& script) {
  std::set<std::string> releases;
  for (const Job& job : script.jobs) releases.insert(job.release);
  if (releases.empty()) return {""};
  return {releases.begin(), releases.end()};
}

CounterList commands_with_release(CounterList script, const std::string& release) {
  const auto is_other = [&](const Job& job) { return job.release != release; };
  script.jobs.erase(std::remove_if(script.jobs.begin(), script.jobs.end(), is_other),
                    script.jobs.end());
  return script;
}

}  // namespace countercheck
