#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/meanings.hpp"

namespace countercheck {

/// Plain words, such as "cache hit" or "hbm", to be looked for in what is known about counters.
class WordSearch {
 public:
  explicit WordSearch(std::string_view words);

  /// Higher is better. Nothing unless the counter has every word, or one that stands for it.
  std::optional<int> score(std::string_view name, const Meaning& meaning,
                           std::string_view description) const;

 private:
  /// For each word or phrase that was asked for, the phrases that would do, the best first.
  std::vector<std::vector<std::string>> terms_;
};

}  // namespace countercheck
