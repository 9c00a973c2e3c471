#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/span.hpp"
#include "base/source.hpp"

namespace countercheck {

inline constexpr std::size_t max_yaml_depth = 64;
inline constexpr std::size_t max_yaml_nodes = 2'000'000;

enum class YamlKind : std::uint8_t { Null, Scalar, Sequence, Map };
enum class YamlStyle : std::uint8_t { Plain, SingleQuoted, DoubleQuoted, Block, Flow };

struct YamlNode {
  YamlKind kind = YamlKind::Null;
  YamlStyle style = YamlStyle::Plain;
  bool in_flow = false;   ///< Inside [] or {}.
  bool anchored = false;  ///< Carries an anchor itself.
  bool shared = false;    ///< Anchored, or inside an anchored node: aliases may use its text.
  bool is_alias = false;
  /// The content with its quotes or brackets. For an alias, that of the anchored node.
  /// An empty value has the span of its key or dash.
  Span span;
  /// What stands at this place in the file: the alias, or the content with its anchor and tag.
  Span site;
  std::string value;
  /// A sequence's items; a map's keys and values in turn.
  std::vector<const YamlNode*> children;
};

struct YamlDocument {
  YamlDocument() = default;
  YamlDocument(YamlDocument&&) = default;  // Not copied: nodes point at each other.
  YamlDocument& operator=(YamlDocument&&) = default;

  std::deque<YamlNode> nodes;
  const YamlNode* root = nullptr;  ///< Null if the text could not be read; a finding says why.
  std::optional<Span> second_document;
};

/// Reads the first document as the profiler's parser does. An empty text gives a null node.
YamlDocument parse_yaml(const Source& source, Diagnostics& diagnostics);

/// The value of the first `key` of a map; null for any other node.
const YamlNode* value_at(const YamlNode& map, std::string_view key);

/// "a list", "a map", "text" or "empty", for messages.
std::string_view kind_name(const YamlNode& node);

/// Where a finding about a whole node points: a scalar, or a block collection's first scalar.
Span head_of(const YamlNode& node);

/// The value of "true", "False", "yes", "OFF" and their like, as YAML 1.1 spells them.
std::optional<bool> yaml_boolean(std::string_view word);

/// Text as a one-line YAML scalar that reads back the same, in quotes only where it needs them.
std::string yaml_text(std::string_view text);

/// The same for an item inside [] or {}.
std::string yaml_flow_text(std::string_view text);

/// In double quotes, with all else escaped. Unlike JSON, it writes no surrogates, which YAML lacks.
std::string yaml_in_ascii(std::string_view text);

}  // namespace countercheck
