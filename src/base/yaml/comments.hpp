#pragma once

#include <vector>

#include "base/diagnostics/span.hpp"
#include "base/source.hpp"
#include "base/yaml/yaml.hpp"

namespace countercheck {

/// The comments from their '#' to the line's end, in order. yaml-cpp reports none, so they are
/// found between the document's scalars.
std::vector<Span> find_comments(const Source& source, const YamlDocument& yaml);

/// What each comment is about: the largest entry or list item that starts on its line, or for a
/// comment alone on its line, on the next line with content. Without a tree, just that line.
std::vector<Span> subjects_of(const std::vector<Span>& comments, const Source& source,
                              const YamlDocument& yaml);

}  // namespace countercheck
