#include "base/text.hpp"
#include "model/definitions/readers.hpp"

namespace countercheck {
namespace {

constexpr std::string_view keyed_counter_keys[] = {"architectures", "description"};
constexpr std::string_view keyed_definition_keys[] = {"expression", "block", "event",
                                                      "description"};

Field description_in(const KeyReader& keys, Field otherwise) {
  const YamlEntry entry = keys.find("description");
  return entry && entry.value->kind == YamlKind::Scalar ? field_of(*entry.value) : otherwise;
}

// "gfx90a/gfx942": the profiler splits at the slashes and trims nothing
// (counters/metrics.cpp of ROCm 6.4: loadYAML).
std::vector<Field> split_architectures(const YamlNode& key) {
  std::vector<Field> names;
  const bool verbatim = key.span.end - key.span.begin == key.value.size();
  for (const auto name : split(key.value, "/")) {
    const std::size_t begin =
        key.span.begin + static_cast<std::size_t>(name.data() - key.value.data());
    names.push_back({name, verbatim ? make_span(begin, begin + name.size()) : key.span, &key});
  }
  return names;
}

void read_counter(const YamlNode& map, Counter& counter, Diagnostics& diagnostics) {
  counter.incomplete = true;
  if (!expect_kind(map, YamlKind::Map, "a counter", "", diagnostics)) return;
  KeyReader keys(map, keyed_counter_keys, diagnostics);
  const std::string message = "the counter has no architecture: the profiler silently drops it";
  const std::string help = "add 'architectures:', and under it a key such as 'gfx90a/gfx942:'";
  const YamlEntry groups = keys.require("architectures", Rule::EmptyArchitectures, message, help);
  if (!groups) return;
  if (groups.value->kind != YamlKind::Scalar && groups.value->children.empty()) {
    add(diagnostics, Rule::EmptyArchitectures, groups.value->site, message, help);
    return;
  }
  if (!expect_kind(*groups.value, YamlKind::Map, "'architectures'", aborts, diagnostics)) return;
  counter.incomplete = false;
  for (const YamlEntry& group : entries_of(*groups.value)) {
    Definition& definition = counter.definitions.emplace_back();
    definition.node = group.value;
    definition.architectures = split_architectures(*group.key);
    definition.broken = true;
    if (!expect_kind(*group.value, YamlKind::Map, "a definition", aborts, diagnostics)) continue;
    KeyReader inner(*group.value, keyed_definition_keys, diagnostics);
    definition.description = description_in(inner, description_in(keys, {}));
    read_event_or_expression(inner, keys, definition, diagnostics);
    inner.report_unknown("a definition");
  }
  keys.report_unknown("a counter");
}

}  // namespace

void read_name_keyed_definitions(Document& document) {
  for (const YamlEntry& entry : entries_of(*document.yaml.root)) {
    if (entry.key->value == "schema-version") continue;
    const std::size_t first = document.diagnostics.size();
    Counter& counter = document.counters.emplace_back();
    counter.node = entry.value;
    if (entry.key->value.empty()) {
      add(document.diagnostics, Rule::MissingName, entry.key->site, "the counter has no name",
          "give the counter a name");
    } else {
      counter.name = field_of(*entry.key);
    }
    read_counter(*entry.value, counter, document.diagnostics);
    set_counter_from(document.diagnostics, first, counter.name.value);
  }
}

}  // namespace countercheck
