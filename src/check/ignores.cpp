#include "check/ignores.hpp"

#include <algorithm>
#include <map>

#include "base/format.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "base/yaml/comments.hpp"

namespace countercheck {
namespace {

constexpr std::string_view marker = "countercheck:";

struct Ignore {
  Rule rule;
  Span id;
  Span subject;
  bool used = false;
};

Span span_in(const Source& source, std::string_view part) {
  const auto begin = static_cast<std::size_t>(part.data() - source.text.data());
  return make_span(begin, begin + part.size());
}

// What follows "# countercheck:" in a comment, which may have other words before that.
std::optional<std::string_view> directive_in(std::string_view comment) {
  for (const auto part : split(comment, "#")) {
    if (starts_with(trim(part), marker)) return trim(trim(part).substr(marker.size()));
  }
  return std::nullopt;
}

void read_directive(const Source& source, Span comment, Span subject, std::vector<Ignore>& ignores,
                    Diagnostics& faults) {
  constexpr std::string_view opening = "ignore[";
  const std::string_view directive = *directive_in(slice(source.text, comment));
  const auto close = directive.find(']');
  const bool well_formed = starts_with(directive, opening) && close != std::string_view::npos;
  const auto ids =
      split(well_formed ? directive.substr(opening.size(), close - opening.size()) : "", ", \t");
  if (ids.empty()) {
    add(faults, Rule::InvalidIgnore, comment, "this comment names no rule, so it ignores nothing",
        "write '# countercheck: ignore[rule-id]'");
  }
  for (const auto id : ids) {
    if (const auto rule = find_rule(id)) {
      ignores.push_back({*rule, span_in(source, id), subject});
      continue;
    }
    Diagnostic& fault = add(faults, Rule::InvalidIgnore, span_in(source, id),
                            fmt::format("unknown rule {}", quote(id)),
                            "'countercheck list --rules' names them all");
    if (const auto suggestion = nearest_rule(id); !suggestion.empty()) {
      fault.help = did_you_mean(suggestion);
      fault.fix = guessed_fix(fault.span, suggestion);
    }
  }
}

// The commands are sorted by their ends.
Span with_whole_commands(Span lines, const std::vector<Span>& commands) {
  Span whole = lines;
  auto command = std::lower_bound(commands.begin(), commands.end(), lines.begin,
                                  [](Span one, std::uint32_t at) { return one.end < at; });
  for (; command != commands.end() && command->begin < lines.end; ++command) {
    whole = {std::min(whole.begin, command->begin), std::max(whole.end, command->end)};
  }
  return whole;
}

// Marks the ignores that cover a finding, and removes those findings.
void match(std::vector<Ignore>& ignores, Findings& findings) {
  std::multimap<std::uint32_t, std::size_t> by_start;
  for (std::size_t i = 0; i < findings.size(); ++i) by_start.emplace(findings[i].span.begin, i);
  std::vector<bool> covered(findings.size());
  for (Ignore& ignore : ignores) {
    for (auto found = by_start.lower_bound(ignore.subject.begin);
         found != by_start.end() && found->first < ignore.subject.end; ++found) {
      const Finding& finding = findings[found->second];
      if (finding.rule != ignore.rule) continue;
      covered[found->second] = !finding.is_blocking;
      ignore.used = true;
    }
  }
  Findings kept;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (!covered[i]) kept.push_back(std::move(findings[i]));
  }
  findings = std::move(kept);
}

std::vector<Ignore> read_ignores(const FileFacts& file, Diagnostics& faults) {
  const Source& source = *file.report.source;
  std::vector<Span> comments = find_comments(source, *file.yaml);
  const auto is_plain = [&](Span comment) { return !directive_in(slice(source.text, comment)); };
  comments.erase(std::remove_if(comments.begin(), comments.end(), is_plain), comments.end());
  comments.resize(std::min(comments.size(), max_findings));
  const std::vector<Span> subjects = subjects_of(comments, source, *file.yaml);
  std::vector<Ignore> ignores;
  for (std::size_t i = 0; i < comments.size(); ++i) {
    read_directive(source, comments[i], with_whole_commands(subjects[i], file.commands), ignores,
                   faults);
  }
  return ignores;
}

}  // namespace

void apply_ignores(const FileFacts& file, std::vector<Judgement>& uses) {
  Judgement& first = uses.front();
  const auto ended_early = [](const Finding& one) { return ends_the_check(one.rule); };
  if (!contains(file.report.source->text, marker) ||
      std::any_of(first.findings.begin(), first.findings.end(), ended_early)) {
    return;
  }
  Diagnostics faults;
  std::vector<Ignore> ignores = read_ignores(file, faults);
  for (Judgement& use : uses) match(ignores, use.findings);
  if (file.may_quote_comments) return;
  if (!first.on_any_target || file.report.is_supporting) ignores.clear();
  if (std::any_of(ignores.begin(), ignores.end(), [](const Ignore& one) { return !one.used; })) {
    Findings elsewhere = first.on_any_target();
    match(ignores, elsewhere);
  }
  for (const Ignore& ignore : ignores) {
    if (ignore.used) continue;
    add(faults, Rule::UnusedIgnore, ignore.id,
        fmt::format("there is no {} here to ignore", quote(info(ignore.rule).id)),
        "remove it, or put it on or directly above the line at fault");
  }
  append(first.findings, faults);
}

}  // namespace countercheck
