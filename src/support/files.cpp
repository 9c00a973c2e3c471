#include "support/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "support/error.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

bool write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

// A device or a pipe cannot be replaced by renaming.
void write_in_place(const std::string& path, std::string_view text) {
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor < 0) fail_on_file("write", path, errno);
  const int code = write_all(descriptor, text) ? 0 : errno;
  ::close(descriptor);
  if (code != 0) fail_on_file("write", path, code);
}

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
  constexpr std::size_t chunk = 16384;
  std::string text;
  while (text.size() <= max_input_bytes) {
    const std::size_t before = text.size();
    text.resize(before + chunk);
    const std::size_t got = std::fread(&text[before], 1, chunk, stream);
    if (std::ferror(stream) != 0) fail_on_file("read", name, errno);
    text.resize(before + got);
    if (got < chunk) break;
  }
  return text;
}

std::string read_file(const std::string& path) { return read_stream(open_file(path).get(), path); }

void write_file(const std::string& path, std::string_view text) {
  struct stat old {};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) return write_in_place(path, text);
  if (exists && ::access(path.c_str(), W_OK) != 0) fail_on_file("write", path, errno);

  const std::string target = exists ? real_path(path) : path;
  const std::string temporary =
      fmt::format("{}/.countercheck-{}.tmp", parent_folder(target), ::getpid());
  const int descriptor =
      ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
  if (descriptor < 0) fail_on_file("write", path, errno);
  // Only root may give a file away, so a failure here is no reason to stop.
  [[maybe_unused]] const bool owner_kept =
      exists && ::fchown(descriptor, old.st_uid, old.st_gid) == 0;
  const bool written = write_all(descriptor, text) &&
                       (!exists || ::fchmod(descriptor, old.st_mode & 07777U) == 0) &&
                       ::fsync(descriptor) == 0;
  int code = written ? 0 : errno;
  if (::close(descriptor) != 0 && code == 0) code = errno;
  if (code == 0 && ::rename(temporary.c_str(), target.c_str()) != 0) code = errno;
  if (code != 0) {
    ::unlink(temporary.c_str());
    fail_on_file("write", path, code);
  }
}

bool is_file(const std::string& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 && !S_ISDIR(status.st_mode);
}

bool is_regular_file(const std::string& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

bool is_folder(const std::string& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

std::string real_path(const std::string& path) {
  const auto release = [](char* text) { std::free(text); };
  const std::unique_ptr<char, decltype(release)> real(::realpath(path.c_str(), nullptr), release);
  return real ? real.get() : "";
}

std::string parent_folder(const std::string& path) {
  const auto slash = path.rfind('/');
  if (slash == std::string::npos) return ".";
  return slash == 0 ? "/" : path.substr(0, slash);
}

std::vector<std::string> paths_starting_with(const std::string& prefix) {
  const std::string folder = prefix.substr(0, prefix.rfind('/') + 1);
  const auto close = [](DIR* open) { ::closedir(open); };
  const std::unique_ptr<DIR, decltype(close)> entries(
      ::opendir(folder.empty() ? "." : folder.c_str()), close);
  std::vector<std::string> paths;
  while (const dirent* entry = entries ? ::readdir(entries.get()) : nullptr) {
    std::string path = folder + entry->d_name;
    if (!has_word(". ..", entry->d_name) && starts_with(path, prefix))
      paths.push_back(std::move(path));
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

std::string absolute_path(const std::string& path) {
  std::string missing;
  for (std::string here = path;; here = parent_folder(here)) {
    if (const std::string real = real_path(here); !real.empty())
      return real == "/" && !missing.empty() ? missing : real + missing;
    if (here == ".") return path;
    missing.insert(0, "/" + here.substr(here.rfind('/') + 1));
  }
}

std::string uri_of(std::string_view path) {
  std::string uri = starts_with(path, "/") ? "file://" : "";
  for (const char c : starts_with(path, "./") ? path.substr(2) : path) {
    const bool plain = is_name_character(c) || contains("/.-~", {&c, 1});
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

std::string path_of(std::string_view uri) {
  if (!starts_with(uri, "file:")) return std::string(uri);
  uri.remove_prefix(starts_with(uri, "file://") ? std::min(uri.find('/', 7), uri.size()) : 5);
  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned code = 0;
    const bool escaped =
        uri[at] == '%' && at + 2 < uri.size() &&
        std::from_chars(&uri[at + 1], &uri[at + 2] + 1, code, 16).ptr == &uri[at + 2] + 1;
    path += escaped ? static_cast<char>(code) : uri[at];
    at += escaped ? 2 : 0;
  }
  return path;
}

}  // namespace countercheck
