#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/suggest.hpp"

namespace countercheck {

/// Finds the name that a misspelt one means, and never one that merely looks like it.
class TypoFinder {
 public:
  /// The names must outlive it.
  explicit TypoFinder(std::vector<std::string_view> names);

  /// One of those names or of any built-in table's, or nothing.
  std::string_view meant_by(std::string_view name, std::string_view excluded);

 private:
  std::vector<std::string_view> names_;
  Suggester suggester_{names_};
  std::multimap<std::string, std::string_view> by_spelling_;  // Filled on first use.
};

}  // namespace countercheck
