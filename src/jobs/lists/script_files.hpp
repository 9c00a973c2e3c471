#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "base/source.hpp"
#include "jobs/shell/programs.hpp"

namespace countercheck {

/// Finds the files that a script's commands name, where what they hold now is what the command will
/// read.
class ScriptFiles {
 public:
  explicit ScriptFiles(const Source& script);

  /// Takes note of a command other than rocprofv3, which may write files or change the folder.
  void follow(const ExpandedCommand& command);

  enum class State : std::uint8_t { Found, Written, Missing, NotKnown };

  struct Lookup {
    State state;
    std::string path;
    const Argument* text = nullptr;  ///< What the script has written.
  };

  /// A relative path counts from the script's folder, or else from the working folder.
  Lookup find(const Argument& word, std::string_view path_in_word, bool runs_elsewhere) const;

 private:
  std::string key_of(const Argument& word, std::string_view path) const;
  void note_output(const ExpandedCommand::Output& output, const ExpandedCommand& command);

  std::string_view script_;
  std::map<std::string, Argument> written_;
  std::string folder_;
  bool has_left_folder_ = false;
  bool writes_unknown_files_ = false;
  bool runs_other_programs_ = false;
  std::set<std::string> touched_names_;
};

}  // namespace countercheck
