// A check is a flat list of uses. Each is judged alone, so the order of the files changes nothing.
// For `countercheck .` on a script with `rocprofv3 -E e.yaml -i in.txt`, they are:
//
//     job.sh   with its own settings
//     e.yaml   with its own settings, and as extra counters with the script's
//     in.txt   with e.yaml: under its own settings, and under the script's if they state a target
#pragma once

#include <variant>
#include <vector>

#include "check/config/settings.hpp"
#include "check/report.hpp"
#include "jobs/lists/counter_list.hpp"
#include "jobs/lists/referenced_files.hpp"
#include "model/definitions/document.hpp"

namespace countercheck {

/// An input as its reader leaves it.
using Parsed = std::variant<DocumentPtr, CounterList>;

Parsed parse_input(Input input, ReferencedFiles& referenced);

const Source& source_of(const Parsed& parsed);

/// One way in which the profiler gets a file.
struct Use {
  Parsed input;
  Settings settings;
  FileRole role = FileRole::Unknown;  ///< For definitions.
  /// For a list: the script's command that runs it, and so may give it definitions.
  std::optional<Job> command{};
  /// The user has named the file, or its folder, and the settings are those of that name.
  bool is_own = false;
  /// For a script: only its commands with this release count. Empty for those with none.
  std::string release{};
};

/// The uses of one file under all its names, the own ones first.
using UsedFile = std::vector<Use>;

/// The named files and all that they or their settings name, the named ones first, and otherwise by
/// name. `referenced` has the texts that stand in for files. Throws Error on a wrong option or
/// configuration.
std::vector<UsedFile> find_uses(std::vector<Parsed> named, SettingsFinder& finder,
                                ReferencedFiles& referenced);

}  // namespace countercheck
