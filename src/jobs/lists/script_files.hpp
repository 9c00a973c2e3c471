#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "base/source.hpp"
#include "jobs/shell/expansion.hpp"

namespace countercheck {

/// Finds the files that a script's commands name, where what they hold now is what the command will
/// read.
class ScriptFiles {
 public:
  explicit ScriptFiles(const Source& script);

  /// Takes note of a command other than rocprofv3, which may write files or change the folder.
  void follow(const ExpandedCommand& command, std::string_view script);

  enum class State : std::uint8_t { Found, Missing, NotKnown };
  struct Lookup {
    State state;
    std::string path;
  };

  /// A relative path counts from the script's folder, or else from the working folder.
  Lookup find(std::string_view written, bool runs_elsewhere) const;

 private:
  std::string folder_;
  bool has_left_folder_ = false;
  bool writes_unknown_files_ = false;
  bool runs_other_programs_ = false;
  std::set<std::string> touched_names_;
};

}  // namespace countercheck
