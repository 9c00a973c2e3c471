#include "support/suggest.hpp"

#include <algorithm>
#include <array>
#include <bitset>

#include "support/text.hpp"

namespace countercheck {
namespace {

constexpr std::size_t longest_word = 64;

std::uint64_t characters_of(std::string_view word) {
  std::uint64_t set = 0;
  for (const char c : word) set |= std::uint64_t{1} << (static_cast<unsigned char>(c) % 61U);
  return set;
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
  candidates_.reserve(names.size());
  for (const auto name : names) {
    std::string folded = lower_case(name);
    const auto characters = characters_of(folded);
    candidates_.push_back({name, std::move(folded), characters});
  }
}

std::string_view Suggester::nearest(std::string_view word, std::string_view excluded) {
  if (word.empty() || word.size() > longest_word || work_left_ < 0) return {};
  const std::string folded = lower_case(word);
  std::array<std::uint64_t, 256> places{};
  for (std::size_t i = 0; i < folded.size(); ++i) {
    places[static_cast<unsigned char>(folded[i])] |= std::uint64_t{1} << i;
  }
  const auto characters = characters_of(folded);
  std::size_t to_beat = std::min<std::size_t>((word.size() + 1) / 4, 4) + 1;
  std::string_view best;
  for (const Candidate& candidate : candidates_) {
    --work_left_;
    const auto size = candidate.folded.size();
    if (std::max(size, folded.size()) - std::min(size, folded.size()) >= to_beat) continue;
    if (std::bitset<64>(characters & ~candidate.characters).count() >= to_beat) continue;
    if (candidate.name == excluded) continue;
    work_left_ -= static_cast<std::int64_t>(size);
    const auto edits = distance(places, folded.size(), candidate.folded);
    if (edits < to_beat) {
      to_beat = edits;
      best = candidate.name;
    }
  }
  return best;
}

std::string_view nearest(std::string_view word, const std::vector<std::string_view>& names) {
  return Suggester(names).nearest(word);
}

std::string did_you_mean(std::string_view word) { return "did you mean " + quote(word) + "?"; }

}  // namespace countercheck
