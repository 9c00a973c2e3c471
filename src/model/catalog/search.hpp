#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/catalog/meanings.hpp"

namespace countercheck {

/// Plain words, such as "cache hit" or "hbm", to be looked for in what is known about counters.
class WordSearch {
 public:
  explicit WordSearch(std::string_view words);

  /// The number of its words and phrases.
  std::size_t size() const { return terms_.size(); }

  /// How many of the words a counter has, and how well it fits them.
  using Score = std::pair<std::size_t, int>;

  /// Nothing unless the counter has half of the words, or of those that stand for them.
  std::optional<Score> score(std::string_view name, const Meaning& meaning,
                             std::string_view description) const;

 private:
  /// For each word or phrase that was asked for, the phrases that would do, the best first.
  std::vector<std::vector<std::string>> terms_;
};

}  // namespace countercheck
