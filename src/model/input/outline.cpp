#include "model/input/outline.hpp"

#include <algorithm>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "base/yaml/rough_line.hpp"
#include "base/yaml/yaml_keys.hpp"
#include "model/input/keys.hpp"

namespace countercheck {

namespace {

bool is_pmc_key(std::string_view key) {
  return key.size() <= 10 && is_one_of(lower_case(key), {"pmc", "pmcs", "pmc_groups"});
}

// A workflow has 'jobs' too, and may call one of them, or an entry of its matrix, anything.
bool shows_workflow(const Outline& outline) {
  return outline.has("runs-on") || outline.has("steps");
}

}  // namespace

Outline outline_of(const YamlDocument& yaml) {
  Outline outline;
  for (const YamlNode& node : yaml.nodes) {
    outline.names_architecture |= starts_with(node.value, "gfx");
    for (const YamlEntry& entry : entries_of(node)) outline.keys.insert(entry.key->value);
  }
  const YamlNode* root = yaml.root;
  for (const YamlNode* map :
       root->kind == YamlKind::Sequence ? root->children : std::vector{root}) {
    for (const YamlEntry& entry : entries_of(*map)) outline.top_keys.push_back(entry.key->value);
  }
  return outline;
}

Outline rough_outline_of(std::string_view text) {
  Outline outline;
  outline.names_architecture = contains(text, "gfx");  // Values cannot be told from the rest here.
  for (const RoughKey& key : rough_keys(text)) {
    outline.keys.insert(key.name);
    if (key.is_top_level) outline.top_keys.push_back(key.name);
  }
  return outline;
}

// Other tools have these keys too: snapcraft has 'architectures'. So one of them alone is not
// enough, unless it is the root.
bool shows_definitions(const Outline& outline) {
  const auto is_root = [&](std::string_view key) {
    if (key == metrics_root_key) return outline.has("metrics");
    return key == root_key || (outline.has("counters") && !nearest(key, {root_key}).empty());
  };
  if (outline.has("$schema") && outline.has("properties")) {
    return false;  // It describes such files.
  }
  if (outline.has("counters-schema-version") ||
      std::any_of(outline.top_keys.begin(), outline.top_keys.end(), is_root)) {
    return true;
  }
  if (shows_workflow(outline)) return false;
  if (outline.has(root_key) && outline.has("counters")) return true;
  const bool has_body = outline.has("expression") || outline.has("definitions") ||
                        (outline.has("block") && outline.has("event"));
  return has_body && outline.has("architectures") && outline.names_architecture;
}

bool shows_jobs(const Outline& outline) {
  if (shows_workflow(outline)) return false;
  if (std::any_of(outline.top_keys.begin(), outline.top_keys.end(), is_pmc_key)) return true;
  return (outline.has("jobs") || outline.has("job")) &&
         std::any_of(outline.keys.begin(), outline.keys.end(), is_pmc_key);
}

}  // namespace countercheck
