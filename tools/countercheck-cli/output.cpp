#include "output.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "environment.hpp"
#include "report/annotations.hpp"
#include "report/json.hpp"
#include "report/text.hpp"
#include "support/error.hpp"

namespace countercheck::cli {

void print(std::string_view text, std::FILE* stream) {
  if (std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0) {
    return;
  }
  if (errno == EPIPE) return;
  throw Error("cannot write the output: " + std::generic_category().message(errno));
}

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

bool use_colour(const Options& options, std::FILE* stream) {
  if (options.colour != "auto") return options.colour == "always";
  if (!environment("NO_COLOR").empty()) return false;
  if (is_on("FORCE_COLOR") || is_on("CLICOLOR_FORCE")) return true;
  return ::isatty(::fileno(stream)) == 1 && environment("TERM") != "dumb";
}

std::string aligned(const std::vector<std::vector<std::string>>& rows, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(row[i]));
    }
  }
  std::string out;
  for (const auto& row : rows) {
    out += indent;
    for (std::size_t i = 0; i < row.size(); ++i) {
      out.append(row[i]).append(widths[i] - display_width(row[i]) + 2, ' ');
    }
    out.erase(out.find_last_not_of(' ') + 1).push_back('\n');
  }
  return out;
}

void print_report(const Report& report, const Options& options, std::FILE* stream) {
  const bool colour = use_colour(options, stream);
  if (options.format == "json") return print(render_json(report), stream);
  if (options.format == "sarif") return print(render_sarif(report), stream);
  if (options.format == "github") return print(render_github(report), stream);
  if (options.format == "line") return print(render_lines(report, colour), stream);
  if (report.files.empty()) return;
  print(render_findings(report, colour) + render_summary(report, colour), stream);
}

void print_findings(const Report& report, const Options& options) {
  print(render_findings(report, use_colour(options)));
}

void print_findings_apart(const Report& report, const Options& options) {
  std::fputs(render_findings(report, use_colour(options, stderr)).c_str(), stderr);
}

int exit_status(const Report& report, const Options& options) {
  if (!report.unreadable.empty()) return cannot_work;
  const bool fails = count(report, Severity::Error) > 0 ||
                     (options.strict && count(report, Severity::Warning) > 0);
  return fails ? input_has_errors : success;
}

}  // namespace countercheck::cli
