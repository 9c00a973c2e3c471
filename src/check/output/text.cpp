#include "check/output/text.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/format.hpp"
#include "base/utf8.hpp"

namespace countercheck {
namespace {

constexpr std::size_t max_shown = 200;

constexpr std::size_t max_message_bytes = 4000;
constexpr std::uint32_t max_excerpt_bytes = 160;
constexpr std::uint32_t context_bytes = 50;

constexpr const char* bold = "1";
constexpr const char* blue = "1;34";
constexpr const char* green = "1;32";

const char* colour_of(Severity severity) {
  if (severity == Severity::Error) return "1;31";
  return severity == Severity::Warning ? "1;33" : "1;36";
}

std::string paint(Colour colour, const char* code, std::string_view text) {
  return colour == Colour::On ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

std::string displayed(std::string_view text) {
  std::string spaced;
  for (const char c : text) spaced.append(c == '\t' ? 4 : 1, c == '\t' ? ' ' : c);
  return printable(spaced);
}

std::string place(const Source& source, Span span) {
  const Position start = position_of(source, span.begin);
  return fmt::format("{}:{}:{}:", printable(source.name), start.line, start.column);
}

std::string headline(const Source& source, const Diagnostic& diagnostic, Colour colour) {
  return fmt::format("{} {} {} [{}]\n", paint(colour, bold, place(source, diagnostic.span)),
                     paint(colour, colour_of(diagnostic.severity),
                           std::string(name_of(diagnostic.severity)) + ":"),
                     truncated(diagnostic.message, max_message_bytes), info(diagnostic.rule).id);
}

// The line of `span`, cut around it if long, with marks under it.
std::string excerpt(const Source& source, Span span, std::string_view label, const char* code,
                    Colour colour) {
  const std::string_view text = source.text;
  const std::uint32_t number = position_of(source, span.begin).line;
  const Span line = line_span(source, number);
  const std::uint32_t begin = std::clamp(span.begin, line.begin, line.end);
  Span shown = line;
  if (line.end - line.begin > max_excerpt_bytes) {
    if (begin - line.begin > max_excerpt_bytes / 2) shown.begin = begin - context_bytes;
    shown.end = std::min(line.end, shown.begin + max_excerpt_bytes);
    while (shown.begin < begin && is_continuation(text[shown.begin])) ++shown.begin;
    while (shown.end < line.end && is_continuation(text[shown.end])) ++shown.end;
  }
  const std::uint32_t end = std::clamp(span.end, begin, shown.end);
  const std::string before =
      (shown.begin > line.begin ? "…" : "") + displayed(slice(text, {shown.begin, begin}));
  const std::string marked = displayed(slice(text, {begin, end}));
  const std::string after =
      displayed(slice(text, {end, shown.end})) + (shown.end < line.end ? "…" : "");
  const std::string marks =
      "^" + std::string(std::max<std::size_t>(display_width(marked), 1) - 1, '~');
  const std::string gutter = fmt::format("{:>5} |", number);
  return fmt::format("{} {}{}{}\n{} {}{}\n", paint(colour, blue, gutter), before, marked, after,
                     paint(colour, blue, std::string(gutter.size() - 1, ' ') + "|"),
                     std::string(display_width(before), ' '),
                     paint(colour, code, label.empty() ? marks : marks + " " + std::string(label)));
}

std::string render_finding(const Source& source, const Diagnostic& diagnostic, Colour colour) {
  std::string out = headline(source, diagnostic, colour);
  // A finding about the whole file has no line to show.
  if (diagnostic.span.end > source.line_starts.front()) {
    out += excerpt(source, diagnostic.span, {}, colour_of(diagnostic.severity), colour);
  }
  for (const Related& related : diagnostic.related) {
    out += excerpt(source, related.span, related.message, blue, colour);
  }
  const std::string bullet = paint(colour, blue, "      =");
  for (const std::string& note : diagnostic.notes) out += fmt::format("{} {}\n", bullet, note);
  if (!diagnostic.help.empty()) {
    out += fmt::format("{} {} {}\n", bullet, paint(colour, green, "help:"), diagnostic.help);
  }
  return out;
}

std::string what_fix_mends(const Report& report) {
  std::size_t safe = 0;
  std::size_t all = 0;
  std::size_t elsewhere = 0;
  std::vector<std::string> unnamed;
  for (const FileReport& file : report.files) {
    const std::size_t own = count_fixes(file.diagnostics, FixChoice::Safe);
    if (file.is_named) {
      safe += own;
      all += count_fixes(file.diagnostics, FixChoice::AlsoUnsafe);
    } else if (own > 0 && is_file(file.source->name)) {
      unnamed.push_back(printable(file.source->name));
      elsewhere += own;
    }
  }
  if (safe > 0) {
    return fmt::format("; {} fixable with --fix", safe) +
           (all > safe ? fmt::format(", and {} more with --unsafe-fixes", all - safe) : "");
  }
  if (all > 0) return fmt::format("; {} fixable with --fix --unsafe-fixes", all);
  if (unnamed.empty()) return {};
  const std::string others =
      unnamed.size() > 1 ? " and " + pluralize(unnamed.size() - 1, "other file") : "";
  return fmt::format("; {} fixable with --fix on {}{}", elsewhere, unnamed.front(), others);
}

}  // namespace

std::string render_findings(const Report& report, Colour colour) {
  std::string out;
  std::size_t shown = 0;
  std::size_t hidden = 0;
  // Errors keep their places under the cap, however many warnings come before them.
  std::size_t errors_to_come = count(report, Severity::Error);
  for (const FileReport& file : report.files) {
    for (const Diagnostic& diagnostic : file.diagnostics) {
      const bool error = diagnostic.severity == Severity::Error;
      if (shown + (error ? 0 : errors_to_come) >= max_shown &&
          diagnostic.rule != Rule::LimitExceeded) {
        ++hidden;
        continue;
      }
      errors_to_come -= error ? 1 : 0;
      ++shown;
      out += render_finding(*file.source, diagnostic, colour) + "\n";
    }
  }
  if (hidden > 0) {
    out += fmt::format("… and {} more; '--format line' lists them all\n\n", hidden);
  }
  return out;
}

std::string describe_hardware(const Report& report) {
  std::string text = report.architectures.size() > 5
                         ? pluralize(report.architectures.size(), "architecture")
                         : truncated(join(report.architectures));
  for (const std::string& gpu : report.gpus) text += ", " + truncated(gpu);
  return text;
}

std::string describe_target(const Report& report) {
  const std::string hardware = describe_hardware(report);
  return hardware + (hardware.empty() ? "" : "; ") + describe_tables(report);
}

std::string render_summary(const Report& report, Colour colour) {
  std::vector<std::string> tallies;
  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
    if (const std::size_t number = count(report, severity); number > 0) {
      tallies.push_back(paint(colour, colour_of(severity), pluralize(number, name_of(severity))));
    }
  }
  if (tallies.empty()) tallies.push_back(paint(colour, green, "no problems"));
  std::size_t counters = 0;
  std::size_t metrics = 0;
  for (const FileReport& file : report.files) {
    counters += file.counters;
    metrics += file.metrics;
  }
  std::string scope = counters > 0 ? " in " + pluralize(counters, "counter") : "";
  if (metrics > 0) scope += (scope.empty() ? " in " : " and ") + pluralize(metrics, "metric");
  if (report.files.size() > 1) {
    scope += (scope.empty() ? " in " : " of ") + pluralize(report.files.size(), "file");
  }

  if (const std::size_t unchecked = count_unchecked(report); unchecked > 0) {
    scope += "; " + pluralize(unchecked, "command") + " not fully checked";
  }
  return fmt::format("{}{} ({}){}\n", join(tallies), scope, describe_target(report),
                     what_fix_mends(report));
}

std::string render_lines(const Report& report, Colour colour) {
  std::string out;
  for (const FileReport& file : report.files) {
    for (const Diagnostic& diagnostic : file.diagnostics) {
      out += headline(*file.source, diagnostic, colour);
    }
  }
  return out;
}

std::string render_statistics(const Report& report, Colour colour) {
  const std::vector<RuleTally> tallies = tally_rules(report);
  std::size_t id_width = 0;
  for (const RuleTally& tally : tallies) id_width = std::max(id_width, info(tally.rule).id.size());
  std::string out;
  for (const RuleTally& tally : tallies) {
    const std::size_t count_width = std::to_string(tallies.front().count).size();
    const std::string severity = fmt::format("{:<7}", name_of(tally.severity));
    out += fmt::format("{:>{}}  {}  {:<{}}  {}{}\n", tally.count, count_width,
                       paint(colour, colour_of(tally.severity), severity), info(tally.rule).id,
                       id_width, info(tally.rule).summary,
                       tally.fixable > 0 ? fmt::format(" ({} fixable)", tally.fixable) : "");
  }
  return out;
}

}  // namespace countercheck
