#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace countercheck {

/// The most that a definition file or a counter list may hold.
inline constexpr std::size_t max_input_bytes = std::size_t{16} << 20U;

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

/// Throws the Error for a failed `action`, such as "read", with the cause that `code` from errno
/// gives.
[[noreturn]] void fail_on_file(std::string_view action, std::string_view path, int code);

/// For reading. Throws Error.
File open_file(const std::string& path);

/// Reads to the end, but stops just past `max_input_bytes`, so that an endless pipe ends too.
/// Throws Error, naming the file and the cause.
std::string read_stream(std::FILE* stream, std::string_view name);
std::string read_file(const std::string& path);

/// Replaces or creates a file in one step, keeping its mode and following symbolic links.
/// On failure it throws Error and the original is whole.
void write_file(const std::string& path, std::string_view text);

bool is_file(const std::string& path);
bool is_regular_file(const std::string& path);
bool is_folder(const std::string& path);

/// The absolute path with links resolved, or nothing if there is no such file.
std::string real_path(const std::string& path);

/// The folder that holds `path`: "." for a bare name.
std::string parent_folder(const std::string& path);

/// The files and folders whose path starts so, sorted. "a/" gives all in the folder a.
std::vector<std::string> paths_starting_with(const std::string& prefix);

/// With links resolved as far as the path exists.
std::string absolute_path(const std::string& path);

/// A "file:" URI for an absolute path, and a relative reference for any other.
std::string uri_of(std::string_view path);

/// The path of a "file:" URI; any other is returned as it is.
std::string path_of(std::string_view uri);

}  // namespace countercheck
