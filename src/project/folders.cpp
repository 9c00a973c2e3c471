#include "project/folders.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "model/input/input.hpp"
#include "project/git.hpp"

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
    const std::string& folder, const std::function<bool(const std::string& path)>& is_excluded,
    const std::function<void(const std::string& path, const Error& error)>& on_failure) {
  const auto as_shown = [&](const std::string& path) {
    return folder == "." && starts_with(path, "./") ? path.substr(2) : path;
  };
  std::vector<std::string> files;
  std::set<std::string> ignored;
  std::vector<std::string> pending{folder};
  while (!pending.empty()) {
    const std::string here = std::move(pending.back());
    pending.pop_back();
    std::vector<std::string> entries;
    try {
      entries = folder_entries(here);
    } catch (const Error& error) {
      on_failure(here, error);
    }
    if (here == folder ||
        std::binary_search(entries.begin(), entries.end(), path_in(here, ".git"))) {
      for (const std::string& path : ignored_by_git(here)) {
        ignored.insert(as_shown(path_in(here, path)));
      }
    }
    for (const std::string& entry : entries) {
      const std::string path = as_shown(entry);
      if (starts_with(file_name(path), ".") || ignored.count(path) > 0) continue;
      if (is_folder(path)) {
        if (!is_link(path) && !is_build_folder(path) && !is_excluded(path)) pending.push_back(path);
      } else if (is_regular_file(path) && is_worth_reading(path) && !is_excluded(path)) {
        files.push_back(path);
      }
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace countercheck
