// The format of ROCm 7.0 and later. What the profiler does with each fault follows
// counters/metrics.cpp: loadYAML, and for ROCm 10.2, validateExtraCounterYAML.
#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/yaml/rough_line.hpp"
#include "model/definitions/readers.hpp"
#include "model/input/keys.hpp"

namespace countercheck {
namespace {

constexpr const char* drops = "the profiler silently drops the counter";

bool is_empty_list(const YamlNode& node) {
  return node.kind == YamlKind::Null || (node.kind == YamlKind::Sequence && node.children.empty());
}

// An open quote that a later one happens to close is valid YAML, but takes the keys between as
// text.
bool swallows_definitions(std::string_view description) {
  const auto later_lines =
      description.substr(std::min(description.find_first_of("\r\n"), description.size()));
  for (const auto line : split(later_lines, "\r\n")) {
    const RoughLine parts = parse_line(line);
    const auto value = trim(parts.value());
    const bool opens_list = value.empty() || value[0] == '[' || value[0] == '#' || value[0] == '&';
    const bool is_key = parts.key == "definitions" ? opens_list : starts_with(trim(line), "- {");
    if (!is_key) continue;
    const std::vector<RoughKey> keys = rough_keys(description.substr(1));
    return std::any_of(keys.begin(), keys.end(),
                       [](const RoughKey& key) { return key.name == "architectures"; });
  }
  return false;
}

class SdkReader {
 public:
  explicit SdkReader(Document& document)
      : document_(document), diagnostics_(document.diagnostics) {}

  void read_root(const YamlNode& root) {
    const std::string missing = "there is no 'rocprofiler-sdk' key";
    const std::string help = "start with 'rocprofiler-sdk:', and under it 'counters:'";
    if (root.kind == YamlKind::Null) {
      const char* what = document_.yaml.second_document ? "the first document" : "the file";
      add(diagnostics_, Rule::MissingRoot, root.span, fmt::format("{} is empty: {}", what, missing),
          help);
      return;
    }
    if (root.kind == YamlKind::Scalar) {
      add(diagnostics_, Rule::MissingRoot, line_around(document_.source, root.span.begin),
          fmt::format("the file is plain text: {}, and {}", missing, aborts), help);
      return;
    }
    const std::string ignored = missing + ": the profiler silently ignores the whole file";
    if (root.kind == YamlKind::Sequence) {
      add(diagnostics_, Rule::MissingRoot, head_of(root), ignored,
          holds_counters(root) ? "'countercheck convert' makes a whole file of this list" : help);
      if (holds_counters(root)) read_counters(root);
      return;
    }
    KeyReader keys(root, root_keys, diagnostics_);
    const YamlEntry metrics = keys.find(metrics_root_key);
    const YamlEntry stray = keys.take_unknown("counters");
    // Metrics may stand alone.
    YamlEntry sdk = keys.find(root_key);
    if (!sdk) {
      sdk = metrics && !stray ? keys.recover(root_key, Rule::MissingRoot, ignored)
                              : keys.require(root_key, Rule::MissingRoot, ignored, help);
    }
    if (metrics) read_metrics(metrics, document_);
    if (metrics && !sdk && !stray) keys.report_unknown("the top level");
    if (sdk) {
      read_sdk(sdk, stray);
      if (stray) keys.take_unknown("counters-schema-version");
      keys.report_unknown("the top level");
    } else if (stray && holds_counters(*stray.value)) {
      read_counters(*stray.value);
    }
  }

 private:
  static bool holds_counters(const YamlNode& list) {
    return list.kind == YamlKind::Sequence && !list.children.empty() &&
           value_at(*list.children.front(), "definitions") != nullptr;
  }

  // `stray` is a 'counters' key beside 'rocprofiler-sdk', not under it.
  void read_sdk(const YamlEntry& sdk, const YamlEntry& stray) {
    const std::string missing = "there is no 'counters' list: the profiler ignores the whole file";
    if (stray) {
      add(diagnostics_, Rule::MissingCounters, stray.key->site,
          "'counters' is not under 'rocprofiler-sdk': the profiler silently ignores these counters",
          "indent it");
      if (holds_counters(*stray.value)) read_counters(*stray.value);
      if (value_at(*sdk.value, "counters") == nullptr) return;
    }
    if (sdk.value->kind == YamlKind::Null) {
      add(diagnostics_, Rule::MissingCounters, sdk.key->site, missing, "add 'counters:' under it");
      return;
    }
    if (sdk.value->kind != YamlKind::Map) {
      report_wrong_kind(*sdk.value, YamlKind::Map, "'rocprofiler-sdk'", "", diagnostics_).help =
          "put 'counters:' under it, and the list under that";
      return;
    }
    KeyReader keys(*sdk.value, sdk_keys, diagnostics_);
    if (const YamlEntry version = keys.find("counters-schema-version")) check_version(version);
    const YamlEntry counters = keys.require("counters", Rule::MissingCounters, missing,
                                            "add 'counters:' under 'rocprofiler-sdk'");
    keys.report_unknown("'rocprofiler-sdk'");
    if (!counters) return;
    if (counters.value->kind == YamlKind::Null) {
      add(diagnostics_, Rule::MissingCounters, counters.key->site,
          "'counters' has no list: the file defines nothing", "add a '- name: …' entry under it");
    } else if (expect_kind(*counters.value, YamlKind::Sequence, "'counters'", "", diagnostics_)) {
      read_counters(*counters.value);
    }
  }

  void check_version(const YamlEntry& version) {
    if (parse_decimal(version.value->value) == 1) return;
    add(diagnostics_, Rule::SchemaVersion, head_of(*version.value),
        "the schema version is not 1: ROCm 10.2 and later reject the file",
        "write 'counters-schema-version: 1'");
  }

  void read_counters(const YamlNode& list) {
    document_.counters.reserve(list.children.size());
    for (const YamlNode* item : list.children) {
      if (!expect_kind(*item, YamlKind::Map, "a counter", aborts, diagnostics_)) continue;
      const std::size_t first = diagnostics_.size();
      Counter& counter = document_.counters.emplace_back();
      counter.node = item;
      KeyReader keys(*item, counter_keys, diagnostics_);
      counter.name = read_name(keys);
      const Field description = read_description(keys);
      read_definitions(keys, counter);
      for (Definition& definition : counter.definitions) definition.description = description;
      keys.report_unknown("a counter");
      set_counter_from(diagnostics_, first, counter.name.value);
      if (keys.has_repeats()) add_swallowed_counters(*item);
    }
  }

  // Counters that lack their '-' are lost in the one before. Those that use them stay quiet.
  void add_swallowed_counters(const YamlNode& item) {
    for (const YamlEntry& entry : entries_of(item)) {
      if (entry.key->value != "name" || entry.value == value_at(item, "name")) continue;
      document_.counters.push_back({&item, field_of(*entry.value), {}, true});
    }
  }

  Field read_name(KeyReader& keys) {
    const std::string help = "add 'name:' with the name to request it by";
    const YamlEntry name = keys.require("name", Rule::MissingName,
                                        fmt::format("the counter has no 'name': {}", aborts), help);
    if (!name) return {};
    if (name.value->kind == YamlKind::Null) {
      add(diagnostics_, Rule::MissingName, name.value->site,
          "'name' has no value: the profiler calls the counter 'null'", "give the counter a name");
    } else if (expect_kind(*name.value, YamlKind::Scalar, "'name'", aborts, diagnostics_)) {
      if (!name.value->value.empty()) return field_of(*name.value);
      add(diagnostics_, Rule::MissingName, name.value->site,
          "'name' is empty: the profiler puts this counter in place of the numbers and brackets "
          "of every other",
          "give the counter a name");
    }
    return {};
  }

  Field read_description(KeyReader& keys) {
    const std::string help = "add one; it may be empty: description: \"\"";
    YamlEntry description = keys.find("description");
    if (!description) {
      description = keys.require("description", Rule::MissingDescription,
                                 fmt::format("the counter has no 'description': {}", aborts), help,
                                 insert_description(keys));
    }
    if (!description) return {};
    const YamlNode& value = *description.value;
    if (value.kind == YamlKind::Null) {
      Diagnostic& diagnostic =
          add(diagnostics_, Rule::MissingDescription, value.site,
              "'description' has no value: ROCm 10.2 and later reject the file", help);
      diagnostic.reach = Reach::Validated;
      diagnostic.fix = fill_description(description);
      return {};
    }
    if (!expect_kind(value, YamlKind::Scalar, "'description'", aborts, diagnostics_)) return {};
    if (value.style != YamlStyle::Block &&
        swallows_definitions(slice(document_.source.text, value.span))) {
      add(diagnostics_, Rule::YamlSyntax, {value.span.begin, value.span.begin + 1},
          "this quote closes only in a later counter: the profiler takes all between as its text",
          "add the closing quote");
    }
    return field_of(value);
  }

  std::optional<Fix> insert_description(const KeyReader& keys) const {
    const YamlEntry name = keys.find("name");
    if (!name || name.key->shared || name.value->kind != YamlKind::Scalar) return std::nullopt;
    const Source& source = document_.source;
    const std::string title = "Add an empty description";
    const std::uint32_t end = name.value->site.end;
    if (name.key->in_flow) return safe_fix(title, {end, end}, R"(, "description": "")");
    const std::uint32_t line_end = line_around(source, end).end;
    const std::string indent(position_of(source, name.key->site.begin).column - 1, ' ');
    return safe_fix(title, {line_end, line_end},
                    fmt::format("{}{}description: \"\"", line_end_of(source), indent));
  }

  std::optional<Fix> fill_description(const YamlEntry& entry) const {
    const std::string title = "Make the description empty text";
    if (!(entry.value->site == entry.key->site)) return safe_fix(title, entry.value->site, "\"\"");
    const std::uint32_t colon = entry.key->site.end;
    if (document_.source.text[colon] != ':') return std::nullopt;
    return safe_fix(title, {colon, colon + 1}, ": \"\"");
  }

  void read_definitions(KeyReader& keys, Counter& counter) {
    const YamlEntry entry = keys.require(
        "definitions", Rule::MissingDefinitions,
        fmt::format("the counter has no 'definitions': {}", drops),
        "add 'definitions:', and under it '- architectures: […]' with the expression or event");
    counter.incomplete = true;
    if (!entry) {
      for (const auto key : definition_keys) keys.take_unknown(key);
      return;
    }
    const YamlNode& list = *entry.value;
    if (is_empty_list(list)) {
      add(diagnostics_, Rule::MissingDefinitions, list.site,
          fmt::format("'definitions' is empty: {}", drops),
          "add '- architectures: […]' with the expression or event");
      return;
    }
    const char* effect = list.kind == YamlKind::Map ? aborts : drops;
    if (!expect_kind(list, YamlKind::Sequence, "'definitions'", effect, diagnostics_)) return;
    counter.incomplete = false;
    counter.definitions.reserve(list.children.size());
    for (std::size_t i = 0; i < list.children.size(); ++i) {
      if (i + 1 < list.children.size() && report_split(*list.children[i], *list.children[i + 1])) {
        counter.incomplete = true;
        ++i;
      } else {
        read_definition(*list.children[i], keys, counter);
      }
    }
  }

  // One dash too many cuts a definition into two halves that each lack something.
  bool report_split(const YamlNode& first, const YamlNode& second) {
    if (first.children.size() != 2 || value_at(first, "architectures") == nullptr ||
        value_at(second, "architectures") != nullptr ||
        (value_at(second, "expression") == nullptr && value_at(second, "block") == nullptr)) {
      return false;
    }
    add(diagnostics_, Rule::MissingEventOrExpression, head_of(first),
        "the definition has neither 'expression' nor 'block' and 'event': the profiler aborts",
        "remove the '-' that starts the next item, so that both are one definition")
        .related.push_back({head_of(second), "this is a list item of its own"});
    return true;
  }

  void read_definition(const YamlNode& item, KeyReader& outer, Counter& counter) {
    if (!expect_kind(item, YamlKind::Map, "a definition", "", diagnostics_)) {
      counter.incomplete = true;
      return;
    }
    Definition& definition = counter.definitions.emplace_back();
    definition.node = &item;
    KeyReader keys(item, definition_keys, diagnostics_);
    const YamlEntry list =
        keys.require("architectures", Rule::EmptyArchitectures,
                     fmt::format("the definition has no 'architectures': {}", drops),
                     "add them, such as 'architectures: [gfx942]'");
    if (!list || !read_architectures(*list.value, definition)) counter.incomplete = true;
    read_event_or_expression(keys, outer, definition, diagnostics_);
    keys.report_unknown("a definition");
    if (keys.has_repeats()) counter.incomplete = true;
  }

  bool read_architectures(const YamlNode& list, Definition& definition) {
    if (is_empty_list(list)) {
      add(diagnostics_, Rule::EmptyArchitectures, list.site,
          fmt::format("'architectures' is empty: {}", drops),
          "list at least one, such as [gfx942]");
      return false;
    }
    const char* effect = list.kind == YamlKind::Map ? aborts : drops;
    if (list.kind != YamlKind::Sequence) {
      return read_as_list(
          list, definition,
          report_wrong_kind(list, YamlKind::Sequence, "'architectures'", effect, diagnostics_));
    }
    definition.architectures.reserve(list.children.size());
    for (const YamlNode* item : list.children) {
      if (item->kind == YamlKind::Null || (item->kind == YamlKind::Scalar && item->value.empty())) {
        add(diagnostics_, Rule::EmptyArchitectures, item->site,
            "this architecture is empty: no GPU matches it", "remove it, or name one");
      } else if (expect_kind(*item, YamlKind::Scalar, "an architecture", aborts, diagnostics_)) {
        definition.architectures.push_back(field_of(*item));
      }
    }
    return definition.architectures.size() == list.children.size();
  }

  // Text that can only mean a list is read as one, so that the other rules judge it too.
  static bool read_as_list(const YamlNode& text, Definition& definition, Diagnostic& diagnostic) {
    diagnostic.help = "write a list, such as [gfx90a, gfx942]";
    const auto names = split(text.value, ", /");
    const auto is_plain = [](std::string_view name) {
      return starts_with(name, "gfx") && name.find_first_not_of("gx0123456789abcdef") == name.npos;
    };
    if (names.empty() || !std::all_of(names.begin(), names.end(), is_plain)) return false;
    for (const auto name : names) definition.architectures.push_back({name, text.span, &text});
    const bool json = text.style == YamlStyle::DoubleQuoted;
    const std::string list = json ? "[\"" + join(names, "\", \"") + "\"]" : "[" + join(names) + "]";
    diagnostic.help = "write " + truncated(list);
    diagnostic.reach = Reach::Validated;
    // A tag for text, such as !!str, goes too.
    if (!text.shared) diagnostic.fix = safe_fix("Make it a list", text.site, list);
    return true;
  }

  Document& document_;
  Diagnostics& diagnostics_;
};

}  // namespace

void read_sdk_definitions(Document& document) {
  SdkReader(document).read_root(*document.yaml.root);
}

}  // namespace countercheck
