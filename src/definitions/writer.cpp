#include "definitions/writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace countercheck {
namespace {

std::string meaning_of(const DefinitionDraft& definition) {
  if (!definition.expression.empty()) {
    return fmt::format("      expression: {}\n", yaml_text(definition.expression));
  }
  return fmt::format("      block: {}\n      event: {}\n", yaml_text(definition.block),
                     definition.event);
}

std::string as_list_item(const CounterDraft& counter) {
  std::string out = fmt::format("  - name: {}\n    description: {}\n    definitions:\n",
                                yaml_text(counter.name), yaml_text(counter.description));
  for (const DefinitionDraft& definition : counter.definitions) {
    std::vector<std::string> names;
    names.reserve(definition.architectures.size());
    for (const std::string& name : definition.architectures) names.push_back(yaml_text(name, true));
    out += fmt::format("    - architectures: [{}]\n{}", join(names), meaning_of(definition));
  }
  return out;
}

std::string as_keyed_entry(const CounterDraft& counter) {
  std::string out = fmt::format("{}:\n  architectures:\n", yaml_text(counter.name));
  for (const DefinitionDraft& definition : counter.definitions) {
    out += fmt::format("    {}:\n{}", yaml_text(join(definition.architectures, "/")),
                       meaning_of(definition));
  }
  return out + fmt::format("  description: {}\n", yaml_text(counter.description));
}

}  // namespace

void add_draft(std::vector<CounterDraft>& drafts, const Counter& counter,
               const Definition& definition, std::string_view architecture) {
  if (drafts.empty() || drafts.back().name != counter.name.value ||
      drafts.back().description != definition.description.value) {
    drafts.push_back(
        {std::string(counter.name.value), std::string(definition.description.value), {}});
  }
  auto& definitions = drafts.back().definitions;
  auto same =
      std::find_if(definitions.begin(), definitions.end(), [&](const DefinitionDraft& draft) {
        return draft.expression == definition.expression.value &&
               draft.block == definition.block.value && draft.event == definition.event_number;
      });
  if (same == definitions.end()) {
    same = definitions.insert(same, {{},
                                     std::string(definition.expression.value),
                                     std::string(definition.block.value),
                                     definition.event_number});
  }
  same->architectures.emplace_back(architecture);
}

std::string write_definitions(const std::vector<CounterDraft>& counters, Format format) {
  std::string out;
  if (format != Format::NameKeyed) {
    out = fmt::format("rocprofiler-sdk:\n  counters-schema-version: 1\n  counters:{}\n",
                      counters.empty() ? " []" : "");
  }
  for (const CounterDraft& counter : counters) {
    out += format == Format::NameKeyed ? as_keyed_entry(counter) : as_list_item(counter);
  }
  return out;
}

}  // namespace countercheck
