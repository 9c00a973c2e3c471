// Parsing takes most of a keystroke's time, though nearly all counters of the file are as before.
// So yaml-cpp gets the text without the unchanged items of its longest list, and their nodes are
// copied from the earlier tree:
//
//   counters:
//   - name: A     parsed
//   - name: B     copied
//   - name: C     parsed
//   - name: D2    parsed: the edit is here
//
// The items on both sides of a gap are parsed. If they come out as neighbours in one list, the
// parser passed the gap in the state in which it read the gap's items before.
#pragma once

#include <optional>

#include "base/source.hpp"
#include "base/yaml/yaml.hpp"

namespace countercheck {

/// A text before an edit, with its tree.
struct EarlierYaml {
  const Source& source;
  const YamlDocument& yaml;
};

/// The tree that `parse_yaml` would give, with no finding. Nothing where only `parse_yaml` can
/// tell: for a fault, an anchor, a tag or a second document, or if no item can be left out.
std::optional<YamlDocument> parse_edited_yaml(const Source& source, const EarlierYaml& earlier);

}  // namespace countercheck
