#pragma once

#include <string_view>
#include <unordered_set>
#include <vector>

#include "base/yaml/yaml.hpp"

namespace countercheck {

/// The keys of a text, which tell what it is meant to be.
struct Outline {
  std::unordered_set<std::string_view> keys;
  std::vector<std::string_view> top_keys;
  bool names_architecture = false;

  bool has(std::string_view key) const { return keys.count(key) > 0; }
};

Outline outline_of(const YamlDocument& yaml);

/// Needs no tree, and finds all that `outline_of` does. It may take lines of text for keys too.
Outline rough_outline_of(std::string_view text);

bool shows_definitions(const Outline& outline);
bool shows_jobs(const Outline& outline);

}  // namespace countercheck
