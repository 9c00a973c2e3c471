#pragma once

#include <string_view>
#include <vector>

#include "support/suggest.hpp"

namespace countercheck {

/// Finds the name that a misspelt one means, and never one that merely looks like it.
class TypoFinder {
 public:
  /// The names must outlive it.
  explicit TypoFinder(std::vector<std::string_view> names);

  /// One of those names or of any built-in table's, or nothing.
  std::string_view meant_by(std::string_view name, std::string_view excluded);

 private:
  Suggester suggester_;
};

}  // namespace countercheck
