#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>

#include "jobs/lists/counter_list.hpp"
#include "jobs/shell/expansion.hpp"

namespace countercheck {

/// Finds the files that a script's commands name, where what they hold now is what the command will
/// read.
class ScriptFiles {
 public:
  ScriptFiles(const Source& script, ReferencedFiles& referenced);

  /// Takes note of a command other than rocprofv3, which may write files or change the folder.
  void follow(const ExpandedCommand& command, std::string_view script);

  enum class State : std::uint8_t { Found, Missing, NotKnown };
  struct Lookup {
    State state;
    std::string path;
  };

  /// A relative path counts from the script's folder, or else from the working folder.
  Lookup find(std::string_view written, bool runs_elsewhere) const;

  /// Both read a file once, and throw Error if they cannot.
  DocumentPtr definitions_in(const std::string& path) { return referenced_.definitions_in(path); }
  /// The list as the command runs it: with its definitions, and with what it collects itself.
  std::shared_ptr<const CounterList> list_in(const std::string& path, const Job& command);

 private:
  ReferencedFiles& referenced_;
  std::string folder_;
  bool has_left_folder_ = false;
  bool writes_unknown_files_ = false;
  bool runs_other_programs_ = false;
  std::set<std::string> touched_names_;

  std::map<std::tuple<std::string, const Document*, bool, bool>, std::shared_ptr<const CounterList>>
      lists_;
};

}  // namespace countercheck
