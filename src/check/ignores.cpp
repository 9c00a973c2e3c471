#include "check/ignores.hpp"

#include <algorithm>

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

// Marks the ignores that cover a finding, and removes those findings. They are sorted by place.
void match(std::vector<Ignore>& ignores, Diagnostics& diagnostics) {
  std::vector<bool> covered(diagnostics.size());
  for (Ignore& ignore : ignores) {
    auto found = std::lower_bound(
        diagnostics.begin(), diagnostics.end(), ignore.subject.begin,
        [](const Diagnostic& one, std::uint32_t at) { return one.span.begin < at; });
    for (; found != diagnostics.end() && found->span.begin < ignore.subject.end; ++found) {
      if (found->rule != ignore.rule) continue;
      covered[static_cast<std::size_t>(found - diagnostics.begin())] = !found->is_refusal;
      ignore.used = true;
    }
  }
  Diagnostics kept;
  for (std::size_t i = 0; i < diagnostics.size(); ++i) {
    if (!covered[i]) kept.push_back(std::move(diagnostics[i]));
  }
  diagnostics = std::move(kept);
}

}  // namespace

void apply_ignores(const Source& source, const YamlDocument& yaml,
                   const std::vector<Span>& commands, Diagnostics& diagnostics,
                   const std::function<Diagnostics()>& on_any_target) {
  const auto ended_early = [](const Diagnostic& one) { return ends_the_check(one.rule); };
  if (!contains(source.text, marker) ||
      std::any_of(diagnostics.begin(), diagnostics.end(), ended_early)) {
    return;
  }

  std::vector<Span> comments = find_comments(source, yaml);
  const auto is_plain = [&](Span comment) { return !directive_in(slice(source.text, comment)); };
  comments.erase(std::remove_if(comments.begin(), comments.end(), is_plain), comments.end());
  comments.resize(std::min(comments.size(), max_findings));
  const std::vector<Span> subjects = subjects_of(comments, source, yaml);
  std::vector<Ignore> ignores;
  Diagnostics faults;
  for (std::size_t i = 0; i < comments.size(); ++i) {
    read_directive(source, comments[i], with_whole_commands(subjects[i], commands), ignores,
                   faults);
  }

  match(ignores, diagnostics);
  if (!on_any_target) ignores.clear();
  if (std::any_of(ignores.begin(), ignores.end(), [](const Ignore& one) { return !one.used; })) {
    Diagnostics elsewhere = on_any_target();
    match(ignores, elsewhere);
  }
  for (const Ignore& ignore : ignores) {
    if (ignore.used) continue;
    add(faults, Rule::UnusedIgnore, ignore.id,
        fmt::format("there is no {} here to ignore", quote(info(ignore.rule).id)),
        "remove it, or put it on or directly above the line at fault");
  }
  diagnostics.insert(diagnostics.end(), faults.begin(), faults.end());
  sort_and_deduplicate(diagnostics);
}

}  // namespace countercheck
