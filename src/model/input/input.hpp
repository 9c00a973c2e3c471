// The one place that decides what kind of file a text is. It goes by structure: by the keys of the
// YAML tree, or where there is none, by the words that stand in the place of keys. What a comment
// or a description says never counts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/diagnostics/diagnostic.hpp"
#include "base/source.hpp"
#include "base/text.hpp"
#include "base/yaml/yaml.hpp"

namespace countercheck {

/// A text, and the name that stands for it in messages.
struct NamedText {
  std::string name;
  std::string text;
  /// False for a pipe, whose name tells nothing of its format or of what rocprofv3 would be given.
  bool has_file_name = true;
};

/// Throws Error.
NamedText read_named_text(const std::string& path);

enum class InputKind : std::uint8_t {
  SdkDefinitions,  ///< Also what fits no kind: that reader tells best what is missing.
  NameKeyedDefinitions,
  Xml,
  TextList,
  JobList,
  Script,  ///< A shell script, whose rocprofv3 commands name counters.
  Text,    ///< Any other, such as Python or Markdown, which may mention counters.
};

constexpr bool is_list(InputKind kind) {
  return kind == InputKind::TextList || kind == InputKind::JobList || kind == InputKind::Script ||
         kind == InputKind::Text;
}

/// A text with its kind, parsed as far as all readers of that kind agree.
struct Input {
  Source source;
  std::optional<std::string> extension;  ///< Nothing if it has no file name.
  InputKind kind = InputKind::SdkDefinitions;
  YamlDocument yaml;   ///< With a root only for YAML or JSON that is well formed.
  Diagnostics faults;  ///< Of its encoding and syntax.
};

inline bool is_json(const Input& input) {
  return lower_case(input.extension.value_or("")) == ".json";
}

/// What the user gave a file as.
enum class Role : std::uint8_t { Any, Definitions, List };

Input read_input(NamedText text, Role role = Role::Any);

/// The same, but nothing unless the text is meant for the profiler. One with broken YAML or a
/// misspelt root is. Folders, the hook and the language server pass over the others.
std::optional<Input> read_if_for_profiler(const NamedText& text);

/// Whether a file may be for the profiler: by the end of its name, or with none, by a leading '#'.
bool is_worth_reading(const std::string& path);

/// Whether a program, without its folder, is a shell whose scripts are read.
bool is_shell_name(std::string_view program);

/// By its ending in lower case, its interpreter, or a directive for a batch system.
bool is_marked_as_script(std::string_view extension, std::string_view text);

/// Whether a text of that ending is for people to read, and not for a program to run.
bool is_prose_ending(std::string_view extension);

/// Whether a line is like "pmc: …", with any case and spacing.
bool is_pmc_line(std::string_view line);

/// Where the first such tag starts, outside of comments; npos if there is none.
std::size_t find_xml_tag(std::string_view text, std::string_view tag);

}  // namespace countercheck
