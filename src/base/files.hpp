#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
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

/// For a file that another one names: a pipe or a terminal would make an editor wait for ever.
std::string read_regular_file(const std::string& path);

bool is_file(const std::string& path);
bool is_regular_file(const std::string& path);
bool is_folder(const std::string& path);
bool is_link(const std::string& path);
bool is_same_file(const std::string& a, const std::string& b);

/// Equal for all names of one file: its device and inode. Nothing if there is no such file.
using FileIdentity = std::optional<std::pair<std::uint64_t, std::uint64_t>>;
FileIdentity identity_of(const std::string& path);

/// The absolute path with links resolved, or nothing if there is no such file.
std::string real_path(const std::string& path);

/// The folder that holds `path`: "." for a bare name.
std::string parent_folder(const std::string& path);

/// The last part of `path`, and the end of that from its last dot on.
std::string file_name(const std::string& path);
std::string file_extension(const std::string& path);

/// `path` as seen from `folder`. An absolute one stays as it is.
std::string path_in(const std::string& folder, const std::string& path);

/// The paths of a folder's files and folders, sorted. Throws Error if it cannot be read.
std::vector<std::string> folder_entries(const std::string& folder);

/// Those whose name starts so. For searching: a folder that cannot be read has none.
std::vector<std::string> entries_starting_with(const std::string& folder, std::string_view prefix);

/// With links resolved as far as the path exists.
std::string absolute_path(const std::string& path);

/// The way down from the working folder to the file, through no link. `path` if it lies elsewhere.
std::string path_from_working_folder(const std::string& path);

}  // namespace countercheck
