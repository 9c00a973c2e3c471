#include "project/folders.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "model/input/input.hpp"

namespace countercheck {

namespace {

// By its name, or by a file that its tool leaves in it.
bool is_build_folder(const std::string& path) {
  const std::string name = file_name(path);
  for (const char* pattern :
       {"build", "_build", "cmake-build-*", "node_modules", "__pycache__", "site-packages"}) {
    if (::fnmatch(pattern, name.c_str(), 0) == 0) return true;
  }
  for (const char* marker :
       {"CMakeCache.txt", "build.ninja", "CACHEDIR.TAG", "pyvenv.cfg", "conda-meta/history"}) {
    if (is_file(path_in(path, marker))) return true;
  }
  return false;
}

}  // namespace

std::vector<std::string> candidate_files(
    const std::string& folder,
    const std::function<void(const std::string& path, const Error& error)>& on_failure) {
  std::vector<std::string> files;
  std::vector<std::string> pending{folder};
  while (!pending.empty()) {
    const std::string here = std::move(pending.back());
    pending.pop_back();
    try {
      for (const std::string& entry : folder_entries(here)) {
        const std::string path =
            folder == "." && starts_with(entry, "./") ? entry.substr(2) : entry;
        if (starts_with(file_name(path), ".")) continue;
        if (is_folder(path) && !is_link(path) && !is_build_folder(path)) pending.push_back(path);
        if (is_regular_file(path) && is_worth_reading(path)) files.push_back(path);
      }
    } catch (const Error& error) {
      on_failure(here, error);
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace countercheck
