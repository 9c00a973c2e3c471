#include "base/suggest.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace countercheck {
namespace {

constexpr std::size_t longest_word = 64;
constexpr std::size_t most_edits_ever = 4;

std::uint64_t characters_of(std::string_view word) {
  std::uint64_t set = 0;
  for (const char c : word) set |= std::uint64_t{1} << (static_cast<unsigned char>(c) % 61U);
  return set;
}

bool has_at_most(std::uint64_t set, std::size_t members) {
  for (; members > 0; --members) set &= set - 1;
  return set == 0;
}

// Edit distance, a swap of neighbours counting as one, by Hyyrö's bit-vector recurrence.
// `places[c]` has bit i set where the word has c at i.
std::size_t distance(const std::array<std::uint64_t, 256>& places, std::size_t length,
                     std::string_view other) {
  const std::uint64_t last = std::uint64_t{1} << (length - 1);
  std::uint64_t rises = ~std::uint64_t{0};
  std::uint64_t falls = 0;
  std::uint64_t same = 0;
  std::uint64_t previous = 0;
  std::size_t score = length;
  for (const char c : other) {
    const std::uint64_t match = places[static_cast<unsigned char>(c)];
    const std::uint64_t swapped = ((~same & match) << 1U) & previous;
    same = (((match & rises) + rises) ^ rises) | match | falls | swapped;
    const std::uint64_t up = falls | ~(same | rises);
    const std::uint64_t down = same & rises;
    score += (up & last) != 0 ? 1 : 0;
    score -= (down & last) != 0 ? 1 : 0;
    const std::uint64_t carried = up << 1U | 1U;
    rises = down << 1U | ~(same | carried);
    falls = same & carried;
    previous = match;
  }
  return score;
}

}  // namespace

Suggester::Suggester(const std::vector<std::string_view>& names) {
  for (std::size_t rank = 0; rank < names.size(); ++rank) {
    const std::size_t length = names[rank].size();
    if (length > longest_word + most_edits_ever) continue;
    if (by_length_.size() <= length) by_length_.resize(length + 1);
    std::string folded = lower_case(names[rank]);
    const auto characters = characters_of(folded);
    by_length_[length].push_back({names[rank], std::move(folded), characters, rank});
  }
}

std::string_view Suggester::nearest(std::string_view word, std::string_view excluded) {
  if (word.empty() || word.size() > longest_word || work_left_ < 0) return {};
  const std::string folded = lower_case(word);
  const std::size_t most_edits = std::min((word.size() + 1) / 4, most_edits_ever);
  // Most typos are one edit away, and that bound rules out nearly all names at a glance.
  const auto best = most_edits > 1 ? nearest_within(1, folded, excluded) : "";
  return best.empty() ? nearest_within(most_edits, folded, excluded) : best;
}

std::string_view Suggester::nearest_within(std::size_t most_edits, std::string_view folded,
                                           std::string_view excluded) {
  std::array<std::uint64_t, 256> places{};
  for (std::size_t i = 0; i < folded.size(); ++i) {
    places[static_cast<unsigned char>(folded[i])] |= std::uint64_t{1} << i;
  }
  const auto characters = characters_of(folded);
  const Candidate* best = nullptr;
  for (std::size_t length = folded.size() - most_edits;
       length <= folded.size() + most_edits && length < by_length_.size(); ++length) {
    work_left_ -= static_cast<std::int64_t>(by_length_[length].size());
    for (const Candidate& candidate : by_length_[length]) {
      if (!has_at_most(characters & ~candidate.characters, most_edits) ||
          !has_at_most(candidate.characters & ~characters, most_edits) ||
          candidate.name == excluded) {
        continue;
      }
      work_left_ -= static_cast<std::int64_t>(length);
      const auto edits = distance(places, folded.size(), candidate.folded);
      const bool wins_tie = best == nullptr || candidate.rank < best->rank;
      if (edits < most_edits || (edits == most_edits && wins_tie)) {
        most_edits = edits;
        best = &candidate;
      }
    }
  }
  return best == nullptr ? std::string_view() : best->name;
}

std::string_view nearest(std::string_view word, const std::vector<std::string_view>& names) {
  return Suggester(names).nearest(word);
}

std::string did_you_mean(std::string_view word) { return "did you mean " + quote(word) + "?"; }

}  // namespace countercheck
