#include "base/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {
namespace {

namespace fs = std::filesystem;

}  // namespace

void fail_on_file(std::string_view action, std::string_view path, int code) {
  const std::string cause =
      code == EISDIR ? "it is a folder, not a file" : std::generic_category().message(code);
  throw Error(fmt::format("cannot {} '{}': {}", action, printable(path), cause));
}

File open_file(const std::string& path) {
  File file(std::fopen(path.c_str(), "rbe"));
  if (!file) fail_on_file("read", path, errno);
  return file;
}

std::string read_stream(std::FILE* stream, std::string_view name) {
  std::string text;
  // Growing by steps would touch three times the memory, which shows in a run of milliseconds.
  if (struct stat status{}; ::fstat(::fileno(stream), &status) == 0) {
    text.reserve(std::min(static_cast<std::size_t>(status.st_size), max_input_bytes));
  }
  std::array<char, 16384> chunk;
  while (text.size() <= max_input_bytes) {
    const std::size_t got = std::fread(chunk.data(), 1, chunk.size(), stream);
    if (std::ferror(stream) != 0) fail_on_file("read", name, errno);
    text.append(chunk.data(), got);
    if (got < chunk.size()) break;
  }
  return text;
}

std::string read_file(const std::string& path) { return read_stream(open_file(path).get(), path); }

std::string read_regular_file(const std::string& path) {
  if (is_file(path) && !is_regular_file(path)) throw Error(quote(path) + " is no regular file");
  return read_file(path);
}

bool is_file(const std::string& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  return fs::exists(status) && !fs::is_directory(status);
}

bool is_regular_file(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool is_link(const std::string& path) {
  std::error_code ignored;
  return fs::is_symlink(path, ignored);
}

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  return fs::equivalent(a, b, ignored);
}

FileIdentity identity_of(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return std::pair(status.st_dev, status.st_ino);
}

std::string real_path(const std::string& path) {
  std::error_code ignored;
  return fs::canonical(path, ignored);
}

std::string absolute_path(const std::string& path) {
  std::error_code failure;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, failure), failure);
  return failure ? path : resolved.string();
}

std::string path_from_working_folder(const std::string& path) {
  const fs::path way = fs::path(absolute_path(path)).lexically_relative(absolute_path("."));
  return way.empty() || *way.begin() == ".." ? path : way.string();
}

std::string parent_folder(const std::string& path) {
  const fs::path parent = fs::path(path).parent_path();
  return parent.empty() ? "." : parent.string();
}

std::string file_name(const std::string& path) { return fs::path(path).filename(); }

std::string file_extension(const std::string& path) { return fs::path(path).extension(); }

std::string path_in(const std::string& folder, const std::string& path) {
  return fs::path(folder) / path;
}

std::vector<std::string> folder_entries(const std::string& folder) {
  std::vector<std::string> paths;
  try {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      paths.push_back(entry.path());
    }
  } catch (const fs::filesystem_error& error) {
    fail_on_file("read", folder, error.code().value());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

std::vector<std::string> entries_starting_with(const std::string& folder, std::string_view prefix) {
  std::vector<std::string> paths;
  try {
    for (std::string& path : folder_entries(folder)) {
      if (starts_with(file_name(path), prefix)) paths.push_back(std::move(path));
    }
  } catch (const Error&) {
    return {};
  }
  return paths;
}

}  // namespace countercheck
