#include "base/suggest.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace countercheck {
namespace {

constexpr std::size_t longest_word = 64;
constexpr std::size_t most_edits_ever = 4;

// Edit distance, a swap of neighbours counting as one. Any result over `most` means only "more".
std::size_t edit_distance(std::string_view word, std::string_view name, std::size_t most) {
  // The last three rows of the usual table, which has a column for each prefix of the word.
  std::array<std::array<std::size_t, longest_word + 1>, 3> rows;
  for (std::size_t k = 0; k <= word.size(); ++k) rows[0][k] = k;
  for (std::size_t i = 1; i <= name.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i - 1) % 3];
    std::size_t least = row[0] = i;
    for (std::size_t k = 1; k <= word.size(); ++k) {
      const std::size_t replaced = above[k - 1] + (name[i - 1] == word[k - 1] ? 0 : 1);
      row[k] = std::min({replaced, above[k] + 1, row[k - 1] + 1});
      if (i > 1 && k > 1 && name[i - 1] == word[k - 2] && name[i - 2] == word[k - 1]) {
        row[k] = std::min(row[k], rows[(i - 2) % 3][k - 2] + 1);
      }
      least = std::min(least, row[k]);
    }
    if (least > most) return least;
  }
  return rows[name.size() % 3][word.size()];
}

}  // namespace

Suggester::Suggester(const std::vector<std::string_view>& names) {
  candidates_.reserve(names.size());
  for (const auto name : names) candidates_.push_back({name, lower_case(name)});
}

std::string_view Suggester::nearest(std::string_view word, std::string_view excluded) {
  if (word.empty() || word.size() > longest_word || work_left_ < 0) return {};
  work_left_ -= static_cast<std::int64_t>(candidates_.size() * word.size());
  const std::string folded = lower_case(word);
  std::size_t most_edits = std::min((word.size() + 1) / 4, most_edits_ever);
  std::string_view best;
  for (const Candidate& candidate : candidates_) {
    const std::size_t length = candidate.name.size();
    const bool is_near_in_length =
        length <= word.size() + most_edits && word.size() <= length + most_edits;
    if (!is_near_in_length || candidate.name == excluded) continue;
    const std::size_t edits = edit_distance(folded, candidate.folded, most_edits);
    if (edits > most_edits) continue;
    best = candidate.name;
    if (edits == 0) break;
    most_edits = edits - 1;
  }
  return best;
}

std::string_view nearest(std::string_view word, const std::vector<std::string_view>& names) {
  return Suggester(names).nearest(word);
}

std::string did_you_mean(std::string_view word) { return "did you mean " + quote(word) + "?"; }

}  // namespace countercheck
