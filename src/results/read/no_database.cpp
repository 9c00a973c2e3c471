// Stands in for sqlite.cpp and the database_*.cpp files in a build without SQLite.
#include "base/error.hpp"
#include "base/text.hpp"
#include "results/read/readers.hpp"

namespace countercheck {

bool can_read_databases() { return false; }

FileContents read_database(const std::string& path, Reading& /*reading*/) {
  throw Error("this countercheck was built without SQLite, so it cannot read '" + printable(path) +
              "': build it with SQLite's header, or have rocprofv3 write CSV");
}

}  // namespace countercheck
