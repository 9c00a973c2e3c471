// Stands in for database_results.cpp and sqlite.cpp in a build without SQLite.
#include "results/timeline.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace countercheck {

std::vector<Timeline> read_database(const std::string& path, KernelNames& /*kernels*/,
                                    const Progress& /*progress*/) {
  throw Error("this countercheck was built without SQLite, so it cannot read '" + printable(path) +
              "': build it with SQLite's header, or have rocprofv3 write CSV");
}

}  // namespace countercheck
