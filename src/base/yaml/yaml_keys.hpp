#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/rule.hpp"
#include "base/text.hpp"
#include "base/yaml/yaml.hpp"

namespace countercheck {

struct YamlEntry {
  const YamlNode* key = nullptr;
  const YamlNode* value = nullptr;
  explicit operator bool() const { return key != nullptr; }
};

std::vector<YamlEntry> entries_of(const YamlNode& map);

/// Reads a map whose keys are fixed, as yaml-cpp does: the first of two equal keys wins.
/// A misspelt or merged key is reported once and then read as its author meant it, so that one
/// mistake gives one finding and the faults behind it still come in the same run.
class KeyReader {
 public:
  KeyReader(const YamlNode& map, WordList known, Diagnostics& diagnostics);

  YamlEntry find(std::string_view key) const;
  bool has_repeats() const { return repeat_finding_.has_value(); }

  /// Takes the unknown key that is a misspelling of `key`, if there is one, and reports it.
  YamlEntry recover(std::string_view key, Rule rule, const std::string& message);

  /// `find`, else `recover`, else a finding at the head of the map, with `help` and `fix`.
  YamlEntry require(std::string_view key, Rule rule, const std::string& message, std::string help,
                    std::optional<Fix> fix = {});

  /// Takes an unknown key that the caller reports, or knows to be harmless.
  YamlEntry take_unknown(std::string_view key);

  /// Takes the keys without a value into which a comma cut plain text in flow style.
  bool take_cut_pieces(const YamlNode& text);

  /// Warns about the unknown keys that are left. `place` is like "a counter".
  void report_unknown(std::string_view place, std::string_view effect = " is ignored");

 private:
  void report_repeat(const YamlEntry& entry, const YamlEntry& first);
  void merge(const YamlEntry& entry);

  const YamlNode& map_;
  WordList known_;
  Diagnostics& diagnostics_;
  std::vector<YamlEntry> entries_;
  std::vector<YamlEntry> unknown_;
  std::optional<std::size_t> repeat_finding_;  // Its index among the diagnostics.
};

/// Reports that `what` must be of `kind`, which `node` is not.
Diagnostic& report_wrong_kind(const YamlNode& node, YamlKind kind, std::string_view what,
                              std::string_view consequence, Diagnostics& diagnostics);

/// Whether `node` is of `kind`. If not, reports that `what` must be.
bool expect_kind(const YamlNode& node, YamlKind kind, std::string_view what,
                 std::string_view consequence, Diagnostics& diagnostics);

}  // namespace countercheck
