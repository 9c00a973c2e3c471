#include "model/catalog/meanings.hpp"

#include "base/patterns.hpp"
#include "base/text.hpp"
#include "model/catalog/data_fields.hpp"

namespace countercheck {
namespace {

using Text = std::string_view;

struct GlossaryRow {
  bool is_block;
  Text words;
  Text architectures;
  Text meaning;
};

struct MeaningRow {
  Text blocks;
  Text names;
  Text architectures;
  bool is_common;
  Text unit;
  Text meaning;
};

constexpr GlossaryRow glossary_row(Text kind, Text words, Text architectures, Text meaning) {
  return {choice_field<bool>(kind, "part block"), words, architectures, meaning};
}

constexpr MeaningRow meanings_row(Text in_blocks, Text names, Text architectures, Text common,
                                  Text unit, Text meaning) {
  return {
      in_blocks, names, architectures, choice_field<bool>(common, "no yes"), optional_field(unit),
      meaning};
}

constexpr GlossaryRow glossary[] = {
#include "glossary.inc"
};

constexpr MeaningRow meanings[] = {
#include "meanings.inc"
};

enum class WordKind : std::uint8_t { Block, Other };

// Empty if the glossary lacks the word.
Text look_up(Text word, WordKind kind, Text architecture) {
  for (const GlossaryRow& entry : glossary) {
    if (entry.is_block == (kind == WordKind::Block) && has_word(entry.words, word) &&
        fits_any(architecture, entry.architectures)) {
      return entry.meaning;
    }
  }
  return {};
}

// Each "{}" takes the next capture in the glossary's words, and each "#" takes it as a number.
// Empty if one does not fit: a part that we do not know is never guessed at.
std::string fill_in(Text phrase, const Captures& captures, Text architecture) {
  std::string text;
  for (const Text capture : captures) {
    const auto gap = phrase.find_first_of("{#");
    if (gap == Text::npos) return {};
    const bool is_number = phrase[gap] == '#';
    const Text word = is_number ? capture : look_up(capture, WordKind::Other, architecture);
    if (word.empty() || (is_number && !parse_decimal(word))) return {};
    text.append(phrase.substr(0, gap)).append(word);
    phrase.remove_prefix(gap + (is_number ? 1 : 2));
  }
  return text.append(phrase);
}

// `block` is "-" for a name that is taken whole.
Meaning find_meaning(Text block, Text rest, Text architecture) {
  Meaning found;
  Text judged_blocks;
  bool has_block = false;
  for (const MeaningRow& entry : meanings) {
    // The rows of one block stand together.
    if (entry.blocks != judged_blocks) {
      judged_blocks = entry.blocks;
      has_block = has_word(judged_blocks, block) || (judged_blocks == "*" && block != "-");
    }
    if (!has_block || !fits_any(rest, entry.names) ||
        !fits_any(architecture, entry.architectures)) {
      continue;
    }
    const auto fills_in = [&](const Captures& captures) {
      found.phrase = fill_in(entry.meaning, captures, architecture);
      return !found.phrase.empty();
    };
    if (!fits_any(rest, entry.names, fills_in)) continue;
    found.unit = entry.unit;
    found.is_common = entry.is_common;
    break;
  }
  return found;
}

}  // namespace

std::string text_of(const Meaning& meaning) {
  return meaning.part.empty() ? meaning.phrase : std::string(meaning.part) + ": " + meaning.phrase;
}

std::string text_with_unit(const Meaning& meaning) {
  if (meaning.unit.empty()) return text_of(meaning);
  return std::string(trim(text_of(meaning) + " [" + truncated(meaning.unit) + "]"));
}

std::string_view description_beside(const Meaning& meaning, std::string_view description) {
  const bool repeats = !meaning.phrase.empty() && starts_with(description, meaning.phrase + ".");
  return repeats ? trim(description.substr(meaning.phrase.size() + 1)) : description;
}

Meaning meaning_of_name(std::string_view name, std::string_view architecture) {
  // The longest block first: TCC_EA0 before TCC.
  constexpr std::size_t longest_block = 16;
  for (auto end = name.rfind('_', longest_block); end != Text::npos && end > 0;
       end = name.rfind('_', end - 1)) {
    const Text part = look_up(name.substr(0, end), WordKind::Block, architecture);
    if (part.empty()) continue;
    Meaning found = find_meaning(name.substr(0, end), name.substr(end + 1), architecture);
    if (found.phrase.empty()) break;
    found.part = part;
    return found;
  }
  return find_meaning("-", name, architecture);
}

}  // namespace countercheck
