// yaml-cpp spends about a thousand instructions on each character, though most cannot change the
// structure. So it gets a text in which the end of a line is one byte, here shown as $:
//
//   description: 'Bytes read, in all.'          description: 'Bytes r$'
//
// What is cut follows the first letter of a word, so the parser is then inside a scalar. It holds
// nothing that could end one, and no token follows it on the line, so no column that counts moves.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace countercheck {

/// A YAML text that parses as the whole one does, but sooner.
struct AbridgedText {
  struct Cut {
    std::uint32_t at;      ///< Where its byte stands in the abridged text.
    std::uint32_t begin;   ///< In the whole text.
    std::uint32_t length;  ///< In the whole text.
  };
  std::string text;
  std::vector<Cut> cuts{};
};

/// `whole` must be UTF-8, with no CR but before a LF.
AbridgedText abridge(std::string_view whole);

/// From an offset in the abridged text to that in the whole one.
std::size_t offset_in_whole(const AbridgedText& abridged, std::size_t offset);

/// The value of the scalar at `offset` of the abridged text, with what was cut from it.
std::string restore_scalar(const AbridgedText& abridged, std::string_view whole, std::size_t offset,
                           std::string_view value);

}  // namespace countercheck
