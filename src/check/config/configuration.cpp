#include "check/config/configuration.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/yaml/yaml_keys.hpp"
#include "model/catalog/agents.hpp"

namespace countercheck {
namespace {

constexpr std::string_view top_keys[] = {"version",   "architectures",  "gpu",        "rocm",
                                         "table",     "extra-counters", "standalone", "rules",
                                         "overrides", "exclude"};
constexpr std::string_view override_keys[] = {"files", "architectures",  "gpu",        "rocm",
                                              "table", "extra-counters", "standalone", "rules"};

// Faults are gathered as findings for their places, but their rule is never shown.
class ConfigurationReader {
 public:
  ConfigurationReader(Configuration& result, Diagnostics& faults)
      : result_(result), faults_(faults) {}

  void read(const YamlNode& root) {
    if (root.kind == YamlKind::Null || !expect(root, YamlKind::Map, "the configuration")) return;
    KeyReader keys(root, top_keys, faults_);
    const YamlEntry version = keys.find("version");
    if (version && version.value->value != "1") {
      fault(*version.value, "this countercheck reads only version 1 of the configuration");
    }
    result_.excluded = texts(keys.find("exclude"));
    result_.layers.push_back(read_layer(keys, "the configuration"));
    const YamlEntry overrides = keys.find("overrides");
    if (!is_given(overrides) || !expect(*overrides.value, YamlKind::Sequence, "'overrides'")) {
      return;
    }
    for (const YamlNode* item : overrides.value->children) {
      if (!expect(*item, YamlKind::Map, "an override")) continue;
      KeyReader inner(*item, override_keys, faults_);
      ConfigurationLayer layer = read_layer(inner, "an override");
      layer.patterns = texts(inner.find("files"));
      if (layer.patterns.empty()) fault(*item, "an override needs 'files' with a pattern");
      result_.layers.push_back(std::move(layer));
    }
  }

 private:
  static bool is_given(const YamlEntry& entry) {
    return entry && entry.value->kind != YamlKind::Null;
  }

  void fault(const YamlNode& node, std::string message, std::string help = {}) {
    add(faults_, Rule::WrongType, head_of(node), std::move(message), std::move(help));
  }

  bool expect(const YamlNode& node, YamlKind kind, std::string_view what) {
    return expect_kind(node, kind, what, "", faults_);
  }

  std::string text(const YamlEntry& entry) {
    const bool sound =
        is_given(entry) && expect(*entry.value, YamlKind::Scalar, quote(entry.key->value));
    return sound ? entry.value->value : "";
  }

  // One text, or a list of them.
  std::vector<std::string> texts(const YamlEntry& entry) {
    std::vector<std::string> all;
    if (!is_given(entry)) return all;
    const bool list = entry.value->kind == YamlKind::Sequence;
    for (const YamlNode* item : list ? entry.value->children : std::vector{entry.value}) {
      if (expect(*item, YamlKind::Scalar, "each of " + quote(entry.key->value))) {
        all.push_back(item->value);
      }
    }
    return all;
  }

  std::string resolved(const std::string& path) const {
    return path.empty() ? path : path_in(result_.folder, path);
  }

  ConfigurationLayer read_layer(KeyReader& keys, std::string_view place) {
    ConfigurationLayer layer;
    TargetOptions& target = layer.target;
    target.architectures = texts(keys.find("architectures"));
    layer.clears_architectures = keys.find("architectures") && target.architectures.empty();
    layer.clears_extras = static_cast<bool>(keys.find("extra-counters"));
    for (const std::string& gpu : texts(keys.find("gpu"))) {
      if (!gpu.empty()) {
        target.gpus.push_back(names_gpu_by_path(gpu, resolved(gpu)) ? resolved(gpu) : gpu);
      }
    }
    for (const std::string& release : texts(keys.find("rocm"))) {
      if (!release.empty()) target.releases.push_back(release);
    }
    target.table = resolved(text(keys.find("table")));
    for (const std::string& path : texts(keys.find("extra-counters"))) {
      target.extra_files.push_back(resolved(path));
    }
    if (const std::string word = text(keys.find("standalone")); !word.empty()) {
      layer.standalone = yaml_boolean(word);
      if (!layer.standalone) fault(*keys.find("standalone").value, "write true or false");
    }
    if (const YamlEntry rules = keys.find("rules");
        is_given(rules) && expect(*rules.value, YamlKind::Map, "'rules'")) {
      for (const YamlEntry& entry : entries_of(*rules.value)) {
        read_severity(entry, layer.severities);
      }
    }
    keys.report_unknown(place, "");
    return layer;
  }

  void read_severity(const YamlEntry& entry, Severities& severities) {
    const std::string& id = entry.key->value;
    const auto rule = find_rule(id);
    if (!rule) {
      return fault(*entry.key, "unknown rule " + quote(id), advice_on_rule_id(id));
    }
    if (ends_the_check(*rule)) {
      return fault(*entry.key, quote(id) + " ends the check, so it stays an error");
    }
    std::optional<Severity> level;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
      if (lower_case(entry.value->value) == name_of(severity)) level = severity;
    }
    // A YAML library takes 'off' for a boolean, and writes it back as 'false'.
    if (!level && yaml_boolean(entry.value->value) != false) {
      return fault(*entry.value, "unknown severity " + quote(entry.value->value),
                   "write error, warning, note or off");
    }
    if (!severities.emplace(*rule, level).second) fault(*entry.key, quote(id) + " is repeated");
  }

  Configuration& result_;
  Diagnostics& faults_;
};

// '*' stays within one folder, and '**' stands for any number of them. What matches a folder
// matches all in it.
bool matches_from(const std::vector<std::string_view>& pattern, std::size_t at,
                  const std::vector<std::string_view>& path, std::size_t depth) {
  if (at == pattern.size()) return true;
  if (depth == path.size()) return false;
  if (pattern[at] == "**") {
    return matches_from(pattern, at + 1, path, depth) || matches_from(pattern, at, path, depth + 1);
  }
  return matches_pattern(path[depth], pattern[at]) &&
         matches_from(pattern, at + 1, path, depth + 1);
}

}  // namespace

Configuration read_configuration(const std::string& path) {
  const Source source = make_source(path, read_file(path));
  Configuration configuration{real_path(parent_folder(path)), {}};
  Diagnostics faults;
  const YamlDocument yaml = parse_yaml(source, faults);
  if (yaml.root != nullptr) ConfigurationReader(configuration, faults).read(*yaml.root);
  if (yaml.second_document) {
    add(faults, Rule::ExtraDocument, *yaml.second_document, "a second YAML document starts here");
  }
  if (faults.empty()) return configuration;
  sort_and_deduplicate(faults);
  std::vector<std::string> lines;
  for (const Diagnostic& fault : faults) {
    const Position start = position_of(source, fault.span.begin);
    lines.push_back(fmt::format("{}:{}:{}: {}{}{}", printable(path), start.line, start.column,
                                fault.message, fault.help.empty() ? "" : "; ", fault.help));
  }
  throw Error(join(lines, "\n"));
}

std::string find_configuration(const std::string& folder) {
  for (std::string here = folder;; here = parent_folder(here)) {
    std::string path = path_in(here, configuration_name);
    if (is_file(path)) return path;
    if (here == "/" || here == ".") return {};
  }
}

bool matches_any(const std::vector<std::string>& patterns, std::string_view relative_path) {
  const auto path = split(relative_path, "/");
  const auto matches = [&](const std::string& text) {
    auto pattern = split(text, "/");
    // As in .gitignore, a pattern without a folder matches at any depth.
    if (pattern.size() == 1 && !starts_with(text, "/")) pattern.insert(pattern.begin(), "**");
    pattern.erase(std::remove(pattern.begin(), pattern.end(), "."), pattern.end());
    return !text.empty() && matches_from(pattern, 0, path, 0);
  };
  return !path.empty() && std::any_of(patterns.begin(), patterns.end(), matches);
}

bool applies_to(const ConfigurationLayer& layer, std::string_view relative_path) {
  return layer.patterns.empty() || matches_any(layer.patterns, relative_path);
}

}  // namespace countercheck
