#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "options.hpp"
#include "report/report.hpp"

namespace countercheck::cli {

/// Writes to standard output, or throws Error. A reader that has left, as `| head` does, is no
/// failure, so the exit status still tells the verdict.
void print(std::string_view text, std::FILE* stream = stdout);

/// Prints a user's file or a diff of it: byte for byte, unless a terminal would act on it.
void print_file_text(std::string_view text);

/// "countercheck: …" on standard error.
void print_remark(std::string_view message);

/// "countercheck: error: …" on standard error.
void print_error(std::string_view message);

bool use_colour(const Options& options, std::FILE* stream = stdout);

/// Rows of cells as aligned columns; the last is not padded.
std::string aligned(const std::vector<std::vector<std::string>>& rows,
                    std::string_view indent = {});

/// Prints the findings in the format asked for.
void print_report(const Report& report, const Options& options, std::FILE* stream = stdout);

/// Prints the findings as text, without a summary, ahead of a command's own output.
void print_findings(const Report& report, const Options& options);

/// The same on standard error, for a command whose output is data.
void print_findings_apart(const Report& report, const Options& options);

int exit_status(const Report& report, const Options& options);

}  // namespace countercheck::cli
