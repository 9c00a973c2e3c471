#include "lists/counter_list.hpp"

#include "lists/readers.hpp"

namespace countercheck {

namespace {

// rocprofv3.py: parse_input.
void check_extension(CounterList& list) {
  const Input& input = *list.input;
  if (!input.extension) return;
  const bool is_text = input.kind == InputKind::TextList;
  if (is_text ? input.extension == ".txt" : is_one_of(*input.extension, {".yaml", ".yml", ".json"}))
    return;
  add(list.diagnostics, Rule::WrongFormat, {},
      "rocprofv3 tells a list's format by the end of its name, and refuses this one",
      std::string("rename the file to end in ") + (is_text ? ".txt" : ".yaml"))
      .concern = Concern::ListFile;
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

}  // namespace countercheck
