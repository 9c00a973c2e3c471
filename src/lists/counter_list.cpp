#include "lists/counter_list.hpp"

#include <map>
#include <set>

#include "lists/readers.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace countercheck {

namespace {

// rocprofv3.py: parse_input.
void check_extension(CounterList& list) {
  const Input& input = *list.input;
  if (!input.extension) return;
  const bool is_text = input.kind == InputKind::TextList;
  if (is_text ? input.extension == ".txt"
              : is_one_of(*input.extension, {".yaml", ".yml", ".json"})) {
    return;
  }
  add(list.diagnostics, Rule::WrongFormat, {},
      "rocprofv3 tells a list's format by the end of its name, and refuses this one",
      std::string("rename the file to end in ") + (is_text ? ".txt" : ".yaml"))
      .concern = Concern::ListFile;
}

DocumentPtr read_definitions_of(const Job& job, CounterList& list) {
  const std::string written(job.extra_counters.value);
  const std::string beside = path_in(parent_folder(list.input->source.name), written);
  const std::string& path = !is_file(written) && is_file(beside) ? beside : written;
  try {
    return read_document(path, read_regular_file(path));
  } catch (const Error& error) {
    add(list.diagnostics, Rule::InvalidJob, job.extra_counters.span, error.what(),
        "the path counts from the folder in which rocprofv3 runs");
    return nullptr;
  }
}

void read_job_definitions(CounterList& list) {
  std::map<std::string_view, DocumentPtr> by_path;
  for (Job& job : list.jobs) {
    if (!job.extra_counters) continue;
    const auto [known, is_new] = by_path.try_emplace(job.extra_counters.value);
    if (is_new) known->second = read_definitions_of(job, list);
    job.definitions = known->second;
  }
}

}  // namespace

CounterList read_counter_list(Input input, const Release& release) {
  CounterList list;
  list.diagnostics = input.faults;
  list.input = std::make_shared<const Input>(std::move(input));
  const InputKind kind = list.input->kind;
  if (kind == InputKind::Xml) {
    add(list.diagnostics, Rule::WrongFormat, {}, "this is XML, not a counter list",
        "rocprofv3 -i reads 'pmc:' lines, or jobs in YAML or JSON");
  } else if (kind == InputKind::TextList && list.diagnostics.empty()) {
    read_text_list(list, release);
    check_extension(list);
  } else if (list.input->yaml.root != nullptr) {
    read_job_list(list, release);
    read_job_definitions(list);
    check_extension(list);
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

std::vector<DocumentPtr> job_definitions(const CounterList& list) {
  std::vector<DocumentPtr> documents;
  std::set<const Document*> seen{nullptr};
  for (const Job& job : list.jobs) {
    if (seen.insert(job.definitions.get()).second) documents.push_back(job.definitions);
  }
  return documents;
}

}  // namespace countercheck
