#include "model/definitions/writer.hpp"

#include <map>

#include "base/format.hpp"

namespace countercheck {
namespace {

CounterBody body_of(const DefinitionDraft& draft) {
  return {draft.block, draft.event, draft.expression};
}

std::string body_as_yaml(const DefinitionDraft& definition) {
  if (!definition.expression.empty()) {
    return fmt::format("      expression: {}\n", yaml_text(definition.expression));
  }
  return fmt::format("      block: {}\n      event: {}\n", yaml_text(definition.block),
                     definition.event);
}

std::string definition_as_list_item(const DefinitionDraft& definition) {
  std::vector<std::string> names;
  names.reserve(definition.architectures.size());
  for (const std::string& name : definition.architectures) names.push_back(yaml_flow_text(name));
  return fmt::format("    - architectures: [{}]\n{}", join(names), body_as_yaml(definition));
}

std::string as_list_item(const CounterDraft& counter) {
  std::string out = fmt::format("  - name: {}\n    description: {}\n    definitions:\n",
                                yaml_text(counter.name), yaml_text(counter.description));
  for (const DefinitionDraft& definition : counter.definitions) {
    out += definition_as_list_item(definition);
  }
  return out;
}

std::string metric_as_list_item(const Counter& metric) {
  std::string out = fmt::format("  - name: {}\n", yaml_text(metric.name.value));
  if (const Field& description = metric.definitions.front().description) {
    out += fmt::format("    description: {}\n", yaml_text(description.value));
  }
  if (metric.unit) out += fmt::format("    unit: {}\n", yaml_text(metric.unit.value));
  out += "    definitions:\n";
  for (const Definition& definition : metric.definitions) {
    DefinitionDraft draft;
    for (const Field& name : definition.architectures) draft.architectures.emplace_back(name.value);
    draft.expression = definition.expression.node->value;  // With its line breaks and comments.
    out += definition_as_list_item(draft);
  }
  return out;
}

// A name is a key, so it stands once, however many entries it had.
std::string as_keyed_entry(const std::vector<const CounterDraft*>& entries) {
  const CounterDraft& first = *entries.front();
  std::string out = fmt::format("{}:\n  architectures:\n", yaml_text(first.name));
  for (const CounterDraft* entry : entries) {
    for (const DefinitionDraft& definition : entry->definitions) {
      out += fmt::format("    {}:\n{}", yaml_text(join(definition.architectures, "/")),
                         body_as_yaml(definition));
      if (entry->description != first.description) {
        out += fmt::format("      description: {}\n", yaml_text(entry->description));
      }
    }
  }
  return out + fmt::format("  description: {}\n", yaml_text(first.description));
}

}  // namespace

void add_draft(std::vector<CounterDraft>& drafts, std::string_view name,
               std::string_view description, DefinitionDraft definition) {
  if (drafts.empty() || drafts.back().name != name || drafts.back().description != description) {
    drafts.push_back({std::string(name), std::string(description), {}});
  }
  for (DefinitionDraft& other : drafts.back().definitions) {
    if (!same_body(body_of(other), body_of(definition))) continue;
    other.architectures.insert(other.architectures.end(), definition.architectures.begin(),
                               definition.architectures.end());
    return;
  }
  drafts.back().definitions.push_back(std::move(definition));
}

void add_draft(std::vector<CounterDraft>& drafts, const Counter& counter,
               const Definition& definition, std::string_view architecture) {
  add_draft(drafts, counter.name.value, definition.description.value,
            {{std::string(architecture)},
             std::string(definition.expression.value),
             std::string(definition.block.value),
             definition.event_number});
}

std::string write_definitions(const std::vector<CounterDraft>& counters, DefinitionFormat format) {
  std::string out;
  if (format == DefinitionFormat::NameKeyed) {
    std::map<std::string_view, std::vector<const CounterDraft*>> by_name;
    for (const CounterDraft& counter : counters) by_name[counter.name].push_back(&counter);
    for (const CounterDraft& counter : counters) {
      if (by_name[counter.name].front() == &counter) out += as_keyed_entry(by_name[counter.name]);
    }
    return out;
  }
  out = fmt::format("rocprofiler-sdk:\n  counters-schema-version: 1\n  counters:{}\n",
                    counters.empty() ? " []" : "");
  for (const CounterDraft& counter : counters) out += as_list_item(counter);
  return out;
}

std::string write_metrics(const std::vector<const Counter*>& metrics) {
  std::string out = "countercheck:\n  version: 1\n  metrics:\n";
  for (const Counter* metric : metrics) out += metric_as_list_item(*metric);
  return out;
}

}  // namespace countercheck
