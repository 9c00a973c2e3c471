#include "model/catalog/search.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/catalog/data_fields.hpp"

namespace countercheck {
namespace {

struct Synonyms {
  std::string_view words;
  std::string_view stand_for;
};

constexpr Synonyms search_words_row(std::string_view words, std::string_view stand_for) {
  return {words, stand_for};
}

constexpr Synonyms synonyms[] = {
#include "search_words.inc"
};

// Lower-case words in the singular, each after one space, so that a search finds only their starts.
std::string plain_words(std::string_view text) {
  std::string spaced = lower_case(text);
  std::replace_if(
      spaced.begin(), spaced.end(), [](char c) { return !is_letter(c) && !is_digit(c); }, ' ');
  std::string words;
  for (const auto word : split(spaced)) words.append(" ").append(singular(word));
  return words;
}

// Takes the longest phrase at the start of `rest` that has synonyms, or else one word.
std::vector<std::string> take_term(std::string_view& rest) {
  std::string phrase(rest.substr(0, rest.find(' ', 1)));
  std::string_view stand_for;
  for (const Synonyms& entry : synonyms) {
    for (const auto written : split(entry.words, ",")) {
      const std::string words = plain_words(written);
      if (words.size() < phrase.size() || !starts_with(std::string(rest) + " ", words + " ")) {
        continue;
      }
      phrase = words;
      stand_for = entry.stand_for;
    }
  }
  rest.remove_prefix(phrase.size());
  // A short word such as "sm" or "cu" starts too many others.
  std::vector<std::string> term{phrase.size() <= 4 ? phrase + " " : phrase};
  for (const auto other : split(stand_for, ",")) term.push_back(plain_words(other));
  return term;
}

}  // namespace

WordSearch::WordSearch(std::string_view words) {
  constexpr std::size_t longest = 200;
  const std::string plain = plain_words(words.substr(0, longest));
  for (std::string_view rest = plain; !rest.empty();) {
    std::vector<std::string> term = take_term(rest);
    if (!is_one_of(trim(term.front()), {"a", "the", "of", "in", "to", "for", "per", "number"})) {
      terms_.push_back(std::move(term));
    }
  }
}

// Much-used counters come first, then those that a short meaning fits, with totals before their
// parts. What only a name or a description holds comes last.
std::optional<WordSearch::Score> WordSearch::score(std::string_view name, const Meaning& meaning,
                                                   std::string_view description) const {
  std::size_t found = 0;
  const std::string places[] = {
      plain_words(meaning.phrase) + " ", plain_words(meaning.part) + " ",
      plain_words(name) + plain_words(meaning.unit) + plain_words(description) + " "};
  constexpr int worth[] = {300, 220, 0};
  int total = (meaning.is_common ? 200 : 0) + (ends_with(name, "_sum") ? 10 : 0) -
              static_cast<int>(meaning.phrase.size());
  for (const std::vector<std::string>& term : terms_) {
    std::optional<int> best;
    for (std::size_t place = 0; place < std::size(places); ++place) {
      for (std::size_t choice = 0; choice < term.size(); ++choice) {
        if (!contains(places[place], term[choice])) continue;
        best = std::max(best.value_or(0), worth[place] - 60 * static_cast<int>(choice));
      }
    }
    found += best ? 1 : 0;
    total += best.value_or(0);
  }
  if (found == 0 || 2 * found < terms_.size()) return std::nullopt;
  return Score{found, total};
}

}  // namespace countercheck
