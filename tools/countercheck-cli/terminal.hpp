#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "check/output/text.hpp"
#include "check/report.hpp"
#include "model/input/input.hpp"
#include "options.hpp"

namespace countercheck::cli {

enum ExitStatus : int { success = 0, input_has_errors = 1, cannot_work = 2 };

/// Writes to standard output, or throws Error. A reader that has left, as `| head` does, is no
/// failure, so the exit status still tells the verdict.
void print(std::string_view text, std::FILE* stream = stdout);

/// Prints a user's file or a diff of it: byte for byte, unless a terminal would act on it.
void print_file_text(std::string_view text);

/// "countercheck: …" on standard error.
void print_remark(std::string_view message);

/// "countercheck: error: …" on standard error.
void print_error(std::string_view message);

/// `print` for the library's writers.
void print_piece(std::string_view text);

Colour use_colour(const OutputOptions& options, std::FILE* stream);

/// COLUMNS, or that of the terminal on standard output. Nothing if there is neither.
std::optional<std::size_t> terminal_width();

/// Prints the findings as text, without a summary, ahead of a command's own output.
void print_findings(const Report& report, const OutputOptions& options);

/// The same on standard error, for a command whose output is data.
void print_findings_apart(const Report& report, const OutputOptions& options);

int exit_status(const Report& report, const OutputOptions& options);

/// A file, or standard input for "-". Throws Error.
NamedText read_argument(const std::string& path);

}  // namespace countercheck::cli
