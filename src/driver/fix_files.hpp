// Fixing several files in memory. Some may be extra files of the others, so that a fix in one
// changes what is found in another.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "config/settings.hpp"
#include "fix/fix.hpp"
#include "input/input.hpp"

namespace countercheck {

struct TextToFix {
  NamedText original;
  const Settings* settings;
};

/// Applies safe fixes until none of the texts has one left.
std::vector<Fixed> settle_fixes(const std::vector<TextToFix>& texts);

using NewTexts = std::map<std::string, std::string>;  ///< By absolute path.

/// The settings with those of their extra files read anew that have a new text.
Settings with_new_texts(Settings settings, const NewTexts& texts);

}  // namespace countercheck
