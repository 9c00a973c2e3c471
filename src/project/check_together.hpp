// The check of several inputs that may name each other, as a script names its list.
#pragma once

#include <string>
#include <vector>

#include "check/config/settings.hpp"
#include "check/report.hpp"
#include "project/check.hpp"

namespace countercheck {

enum class GivenAs : std::uint8_t { Path, StandardInput, Arguments };

struct FileToCheck {
  Parsed parsed;
  const Settings* settings;
  GivenAs given_as = GivenAs::Path;
  bool has_file_name = true;
  /// It is not the text that was read for the settings and for the other files' jobs.
  bool has_new_text = false;
  /// Those of its other names, where a link and its file fall under different configurations.
  std::vector<const Settings*> other_settings{};
};

NamedText text_of(const FileToCheck& file);

/// Gives the file another text, in memory.
void set_text(FileToCheck& file, std::string text, ReferencedFiles& referenced);

/// In the order of their first use.
std::vector<const Settings*> distinct_settings(const std::vector<FileToCheck>& files);

/// The findings of the files, and of those that they or their settings name. A file that is used
/// under several settings has the findings of all. Wherever a file with a new text is named, that
/// text counts.
Report check_together(std::vector<FileToCheck> files);

}  // namespace countercheck
