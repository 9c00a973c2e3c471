#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/log.hpp"
#include "model/catalog/table.hpp"

namespace countercheck {

/// Where to look for an installed ROCm. The library reads no environment variable itself.
struct SearchPaths {
  std::optional<std::string> metrics_path;  ///< ROCPROFILER_METRICS_PATH, if it is set
  std::string program_path;                 ///< PATH
  std::string rocm_path;                    ///< ROCM_PATH
  std::string opt = "/opt";                 ///< Empty: do not look there.
};

/// Gives a variable's value, or null if it is not set.
using VariableLookup = std::function<const char*(const char* name)>;

SearchPaths read_search_paths(const VariableLookup& environment);

/// The same, but nothing if COUNTERCHECK_NO_DETECT is set.
std::optional<SearchPaths> search_paths_in(const VariableLookup& environment);

struct Installation {
  std::string root;
  std::string version;  ///< From .info/version; empty if there is none.
  std::string table;    ///< Empty if it has no table in YAML.
};

/// The table in a folder or a ROCm root; empty if there is none.
std::string table_in(const std::string& folder);

/// What --table names: a table, a folder with one, or a ROCm root. A table inside a root belongs to
/// that root. Throws Error if there is no table.
Installation installation_at(const std::string& path);

/// The ROCm whose profiler would run, with the table that it would load.
std::optional<Installation> find_installation(const SearchPaths& paths, const Log& log);

/// The rocprofv3 that would run; empty if there is none.
std::string find_profiler(const SearchPaths& paths);

/// The release in a ROCm root; empty if nothing tells.
std::string version_in(const std::string& root);

/// The ROCm release of such a program; empty if nothing tells.
std::string version_of_profiler(const std::string& program);

/// The first executable of this name in a list like PATH; empty if there is none.
std::string find_program(std::string_view name, std::string_view folders);

/// Throws Error unless the file is a counter table with a sound structure.
Table load_table(const std::string& path);

}  // namespace countercheck
