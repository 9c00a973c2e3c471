#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace countercheck {

enum class ResultFormat : std::uint8_t { CsvFile, JsonFile, Database };

/// By its first bytes.
ResultFormat format_of_results(const std::string& path);

/// All files at any depth, sorted. Throws Error for a folder that cannot be read.
std::vector<std::string> files_under(const std::string& folder);

/// Whether the profilers call their results so.
bool is_result_file(const std::string& path);

/// Those of `files_under`.
std::vector<std::string> result_files_under(const std::string& folder);

/// What all files of one process start with: "out/7_" for "out/7_kernel_trace.csv".
std::string stem_of_results(const std::string& path);

/// The sysinfo.csv of rocprofiler-compute; empty if there is none.
std::string system_info_beside(const std::string& path);

/// "a.csv" for "a.csv.gz".
std::string_view without_gz(std::string_view path);

}  // namespace countercheck
