#include "terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "check/output/text.hpp"
#include "environment.hpp"

namespace countercheck::cli {

void print(std::string_view text, std::FILE* stream) {
  if (std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0) {
    return;
  }
  if (errno == EPIPE) return;
  throw Error("cannot write the output: " + std::generic_category().message(errno));
}

void print_piece(std::string_view text) { print(text); }

void print_file_text(std::string_view text) {
  if (::isatty(STDOUT_FILENO) != 1) return print(text);
  while (!text.empty()) {
    const auto end = std::min(text.find_first_of("\t\r\n"), text.size());
    const auto blank = text.substr(end, 1);
    print(printable(text.substr(0, end)).append(blank == "\r" ? "" : blank));
    text.remove_prefix(end + blank.size());
  }
}

void print_remark(std::string_view message) {
  std::fputs(fmt::format("countercheck: {}\n", message).c_str(), stderr);
}

void print_error(std::string_view message) { print_remark(fmt::format("error: {}", message)); }

namespace {

bool wants_colour(const OutputOptions& options, std::FILE* stream) {
  if (options.colour != ColourChoice::Auto) return options.colour == ColourChoice::Always;
  if (!environment("NO_COLOR").empty()) return false;
  if (is_on("FORCE_COLOR") || is_on("CLICOLOR_FORCE")) return true;
  return ::isatty(::fileno(stream)) == 1 && environment("TERM") != "dumb";
}

}  // namespace

Colour use_colour(const OutputOptions& options, std::FILE* stream) {
  return wants_colour(options, stream) ? Colour::On : Colour::Off;
}

std::optional<std::size_t> terminal_width() {
  if (const auto columns = parse_decimal(environment("COLUMNS"))) return columns;
  winsize size{};
  if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return size.ws_col;
}

void print_findings(const Report& report, const OutputOptions& options) {
  print(render_findings(report, use_colour(options, stdout)));
}

void print_findings_apart(const Report& report, const OutputOptions& options) {
  std::fputs(render_findings(report, use_colour(options, stderr)).c_str(), stderr);
}

int exit_status(const Report& report, const OutputOptions& options) {
  if (!report.unreadable.empty()) return cannot_work;
  return fails(report, options.strict) ? input_has_errors : success;
}

NamedText read_argument(const std::string& path) {
  if (path != "-") return read_named_text(path);
  return {"<stdin>", read_stream(stdin, "standard input"), false};
}

}  // namespace countercheck::cli
