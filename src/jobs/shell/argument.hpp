#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/span.hpp"

namespace countercheck {

/// Stands in an argument for what is known only when the script runs.
inline constexpr char unknown_text = '\0';

/// A word as a program gets it, or any other text that a script puts together.
struct Argument {
  std::string text;
  std::vector<std::uint32_t> origins;  ///< For each character, its offset in the script.
  Span site;                           ///< The word of the command that gave it.
  bool may_be_several = false;         ///< Or none: it has an unknown part outside of quotes.
  bool is_default = false;             ///< It rests on a default, which the caller may replace.
  bool is_from_branch = false;         ///< Another branch would have given another.
};

inline bool is_known(std::string_view text) {
  return text.find(unknown_text) == std::string_view::npos;
}

/// Text that is not written in the script.
Argument made_at(Span site, std::string_view text);

inline Argument unknown_at(Span site) { return made_at(site, {&unknown_text, 1}); }

Argument part_of(const Argument& argument, std::size_t begin, std::size_t size = std::string::npos);

void append(Argument& argument, const Argument& more);

/// With a blank between them.
Argument joined(const std::vector<Argument>& arguments, Span site);

/// Where `part` of the argument's text is written: maybe in a variable's value. If it is not
/// written in one piece, the argument's site.
Span origin_of(const Argument& argument, std::string_view part);

/// The same for a longer stretch, which may have expansions inside.
Span outer_origin_of(const Argument& argument, Span stretch);

/// "bash" for "/bin/bash".
inline std::string_view program_of(const Argument& argument) {
  return std::string_view(argument.text).substr(argument.text.rfind('/') + 1);
}

}  // namespace countercheck
