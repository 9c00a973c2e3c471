#include "base/yaml/yaml_keys.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/suggest.hpp"
#include "base/yaml/yaml_errors.hpp"

namespace countercheck {
namespace {

// The known key that `word` is a typo, an abbreviation or a run-on of ("event:4").
std::string_view suggest_key(std::string_view word, WordList known) {
  const auto keys = known.to_vector();
  if (is_one_of(word, {"formula", "equation"}) && is_one_of("expression", known)) {
    return "expression";
  }
  if (is_one_of(word, {"gpu", "gpus", "targets"}) && is_one_of("architectures", known)) {
    return "architectures";
  }
  if (const auto near = nearest(word, keys); !near.empty()) return near;
  const std::string stem =
      lower_case(ends_with(word, "s") ? word.substr(0, word.size() - 1) : word);
  for (const auto key : keys) {
    if (stem.size() >= 3 && starts_with(key, stem)) return key;
    if (starts_with(word, key) && word.substr(key.size(), 1) == ":") return key;
  }
  return {};
}

void advise_on_key(Diagnostic& diagnostic, const YamlEntry& entry, std::string_view suggestion) {
  if (starts_with(entry.key->value, std::string(suggestion) + ":")) {
    diagnostic.help =
        advice_on_colon(std::string_view(entry.key->value).substr(suggestion.size() + 1));
    return;
  }
  diagnostic.help = did_you_mean(suggestion);
  diagnostic.fix = guessed_fix(entry.key->span, suggestion);
}

}  // namespace

std::vector<YamlEntry> entries_of(const YamlNode& map) {
  std::vector<YamlEntry> entries;
  if (map.kind != YamlKind::Map) return entries;
  entries.reserve(map.children.size() / 2);
  for (std::size_t i = 0; i + 1 < map.children.size(); i += 2) {
    entries.push_back({map.children[i], map.children[i + 1]});
  }
  return entries;
}

KeyReader::KeyReader(const YamlNode& map, WordList known, Diagnostics& diagnostics)
    : map_(map), known_(known), diagnostics_(diagnostics) {
  std::vector<YamlEntry> merges;
  entries_.reserve(4);
  for (const YamlEntry& entry : entries_of(map)) {
    const std::string& key = entry.key->value;
    if (key == "<<") {
      merges.push_back(entry);
    } else if (!is_one_of(key, known)) {
      unknown_.push_back(entry);
    } else if (const YamlEntry first = find(key)) {
      report_repeat(entry, first);
    } else {
      entries_.push_back(entry);
    }
  }
  for (const YamlEntry& entry : merges) merge(entry);
}

// Several repeats in one map are one mistake: a list item without its dash.
void KeyReader::report_repeat(const YamlEntry& entry, const YamlEntry& first) {
  if (repeat_finding_) {
    if (entry.key->value != "rocprofiler-sdk") {
      diagnostics_[*repeat_finding_].help = "if a new list item starts here, give it a '-'";
    }
    return;
  }
  add(diagnostics_, Rule::RepeatedKey, entry.key->site,
      fmt::format("{} is repeated: only the first is read", quote(entry.key->value)),
      "keep one of the two, or merge them")
      .related.push_back({first.key->site, "the first is here"});
  repeat_finding_ = diagnostics_.size() - 1;
}

void KeyReader::merge(const YamlEntry& entry) {
  std::vector<std::string> lost;
  const bool several = entry.value->kind == YamlKind::Sequence;
  for (const YamlNode* map : several ? entry.value->children : std::vector{entry.value}) {
    for (const YamlEntry& merged : entries_of(*map)) {
      if (!is_one_of(merged.key->value, known_) || find(merged.key->value)) continue;
      entries_.push_back(merged);
      if (merged.key->value != "properties") lost.push_back(quote(merged.key->value));
    }
  }
  Diagnostic& diagnostic =
      add(diagnostics_, Rule::MergeKey, entry.key->site, "the profiler does not apply merge keys",
          "write the keys out; an alias as a value ('architectures: *list') does work");
  if (lost.empty()) {
    diagnostic.severity = Severity::Warning;
  } else {
    diagnostic.message += ", so it does not see " + in_prose(lost);
  }
}

YamlEntry KeyReader::find(std::string_view key) const {
  for (const YamlEntry& entry : entries_) {
    if (entry.key->value == key) return entry;
  }
  return {};
}

YamlEntry KeyReader::recover(std::string_view key, Rule rule, const std::string& message) {
  const auto typo = std::find_if(unknown_.begin(), unknown_.end(), [&](const YamlEntry& entry) {
    return suggest_key(entry.key->value, known_) == key;
  });
  if (typo == unknown_.end()) return {};
  const YamlEntry entry = *typo;
  unknown_.erase(typo);
  advise_on_key(add(diagnostics_, rule, entry.key->site, message), entry, key);
  return entry;
}

YamlEntry KeyReader::require(std::string_view key, Rule rule, const std::string& message,
                             std::string help, std::optional<Fix> fix) {
  if (const YamlEntry entry = find(key)) return entry;
  if (const YamlEntry entry = recover(key, rule, message)) {
    return entry.value->kind == YamlKind::Null ? YamlEntry{} : entry;
  }
  add(diagnostics_, rule, head_of(map_), message, std::move(help)).fix = std::move(fix);
  return {};
}

YamlEntry KeyReader::take_unknown(std::string_view key) {
  const auto found = std::find_if(unknown_.begin(), unknown_.end(),
                                  [&](const YamlEntry& entry) { return entry.key->value == key; });
  if (found == unknown_.end()) return {};
  const YamlEntry entry = *found;
  unknown_.erase(found);
  return entry;
}

bool KeyReader::take_cut_pieces(const YamlNode& text) {
  if (!text.in_flow || text.style != YamlStyle::Plain) return false;
  const auto& nodes = map_.children;
  const auto self = std::find(nodes.begin(), nodes.end(), &text);
  const std::size_t before = unknown_.size();
  for (auto key = self; key != nodes.end() && ++key != nodes.end(); ++key) {
    if ((*(key + 1))->kind != YamlKind::Null || !take_unknown((*key)->value)) break;
  }
  return unknown_.size() < before;
}

void KeyReader::report_unknown(std::string_view place, std::string_view effect) {
  for (const YamlEntry& entry : unknown_) {
    // Files keep their anchors under keys of their own.
    const auto& inner = entry.value->children;
    const auto anchored = [](const YamlNode* node) { return node->anchored; };
    if (entry.value->anchored || std::any_of(inner.begin(), inner.end(), anchored)) continue;

    Diagnostic& diagnostic =
        add(diagnostics_, Rule::UnknownKey, entry.key->site,
            fmt::format("unknown key {} in {}{}", quote(entry.key->value), place, effect));
    const auto suggestion = suggest_key(entry.key->value, known_);
    if (!suggestion.empty() && !find(suggestion)) {
      advise_on_key(diagnostic, entry, suggestion);
    } else if (entry.key->in_flow && entry.value->kind == YamlKind::Null) {
      diagnostic.help = "inside brackets a comma ends unquoted text: put the value in quotes";
    } else {
      diagnostic.help = "the keys here are " + join(known_.to_vector());
    }
  }
  unknown_.clear();
}

Diagnostic& report_wrong_kind(const YamlNode& node, YamlKind kind, std::string_view what,
                              std::string_view consequence, Diagnostics& diagnostics) {
  YamlNode wanted;
  wanted.kind = kind;
  Diagnostic& diagnostic =
      add(diagnostics, Rule::WrongType, head_of(node),
          fmt::format("{} must be {}, but is {}{}{}", what, kind_name(wanted), kind_name(node),
                      consequence.empty() ? "" : ": ", consequence));
  if (kind == YamlKind::Sequence) diagnostic.help = "start each item with '- '";
  if (kind == YamlKind::Scalar) diagnostic.help = "write one value, in quotes if it has brackets";
  if (kind == YamlKind::Map) {
    diagnostic.help = node.kind == YamlKind::Null ? "remove it, or give it its keys"
                                                  : "write 'key: value' pairs here";
  }
  return diagnostic;
}

bool expect_kind(const YamlNode& node, YamlKind kind, std::string_view what,
                 std::string_view consequence, Diagnostics& diagnostics) {
  if (node.kind != kind) report_wrong_kind(node, kind, what, consequence, diagnostics);
  return node.kind == kind;
}

}  // namespace countercheck
