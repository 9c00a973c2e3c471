#include "jobs/rules/mentions.hpp"

#include <algorithm>
#include <map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/rules/advice.hpp"
#include "model/analysis/context.hpp"

namespace countercheck {

namespace {

bool is_built_in(std::string_view name) {
  const BuiltInRows rows = built_in_rows_named(name);
  return rows.first != rows.last;
}

bool starts_with_block(std::string_view word) {
  static const std::set<std::string_view> blocks = [] {
    std::set<std::string_view> all;
    for (const TableRow& row : built_in_rows()) {
      if (!row.block.empty()) all.insert(row.name.substr(0, row.name.find('_')));
    }
    return all;
  }();
  return contains(word, "_") && blocks.count(word.substr(0, word.find('_'))) > 0;
}

// Programs have constants such as WRITE_SIZES of their own.
bool stands_among_counters(const Source& source, Span word) {
  const Span line = line_span(source, position_of(source, word.begin).line);
  constexpr std::uint32_t reach = 200;
  const std::string_view near = slice(
      source.text,
      {std::max(line.begin + reach, word.begin) - reach, std::min(line.end, word.end + reach)});
  const auto words = split(near, " \t,\"'[]()=`");
  const auto is_counter = [](std::string_view one) {
    return contains(one, "_") && is_built_in(one);
  };
  return contains(near, "pmc") || std::any_of(words.begin(), words.end(), is_counter);
}

class MentionCheck {
 public:
  MentionCheck(const CounterList& list, const Target& target) : list_(list), target_(target) {}

  Findings run() {
    const Source& source = list_.input->source;
    for (const Span span : list_.mentions) {
      const std::string_view word = slice(source.text, span);
      if (is_built_in(word)) {
        if (!is_defined(word)) check_other_counter(word, span);
      } else if ((starts_with_block(word) || stands_among_counters(source, span)) &&
                 !is_defined(word)) {
        check_near_miss(word, span);
      }
    }
    return findings_.take();
  }

 private:
  bool is_defined(std::string_view word) const {
    const auto defines_it = [&](const DocumentPtr& document) {
      return document && std::any_of(document->counters.begin(), document->counters.end(),
                                     [&](const Counter& one) { return one.name.value == word; });
    };
    return std::any_of(target_.extras.begin(), target_.extras.end(), defines_it) ||
           std::any_of(list_.jobs.begin(), list_.jobs.end(),
                       [&](const Job& job) { return defines_it(job.definitions); }) ||
           (!is_built_in(word) && target_.table.has_name(word));
  }

  // A text may be for any one of the targets.
  void check_other_counter(std::string_view word, Span span) {
    const auto has_it = [&](const std::string& architecture) {
      return target_.table.find(word, architecture) != nullptr ||
             (!is_known(target_.release) && !releases_having(word, architecture).empty());
    };
    const auto& architectures = target_.architectures;
    if (architectures.empty() || std::any_of(architectures.begin(), architectures.end(), has_it)) {
      return;
    }
    if (!named_) named_ = architectures_named_in(list_.input->source.text);
    std::set<std::string> others = *named_;
    for (const std::string& architecture : architectures) others.erase(architecture);
    if (!named_architecture_with(word, others).empty()) return;
    for (const std::string& architecture : architectures) {
      ArchitectureContext& context =
          contexts_.try_emplace(architecture, target_, architecture).first->second;
      Finding finding(Rule::UnknownMention, span, word);
      describe_missing(finding, word, context.scope);
      const auto meant = NameAdvisor(context.scope, target_).advise(finding, word);
      if (!meant.empty()) finding.fix = guessed_fix(span, meant);
      findings_.report(std::move(finding), architecture);
    }
  }

  void check_near_miss(std::string_view word, Span span) {
    if (!typos_) typos_.emplace(std::vector<std::string_view>());
    const std::string_view meant = typos_->meant_by(word, {});
    // "SQ_INSTS" or "SQ_WAVE" may be the start of many names.
    if (meant.empty() || starts_with(meant, std::string(word) + "_")) return;
    Finding finding(Rule::UnknownMention, span, word);
    finding.message = fmt::format("{} is no counter, but nearly one", quote(word));
    finding.help = did_you_mean(meant);
    finding.fix = guessed_fix(span, meant);
    findings_.report(std::move(finding), "");
  }

  const CounterList& list_;
  const Target& target_;
  FindingCollector findings_;
  std::optional<std::set<std::string>> named_;
  std::optional<TypoFinder> typos_;
  std::map<std::string, ArchitectureContext> contexts_;
};

}  // namespace

std::set<std::string> architectures_named_in(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> lines[] = {
      {"mi100", "gfx908"},  {"cdna1", "gfx908"},  {"mi2", "gfx90a"},    {"cdna2", "gfx90a"},
      {"mi30", "gfx942"},   {"mi32", "gfx942"},   {"cdna3", "gfx942"},  {"mi35", "gfx950"},
      {"cdna4", "gfx950"},  {"mi4", "gfx1250"},   {"rdna2", "gfx1030"}, {"rdna3", "gfx1100"},
      {"rdna3", "gfx1151"}, {"strix", "gfx1151"}, {"rdna4", "gfx1201"}, {"radeon", "gfx1100"},
      {"radeon", "gfx1201"}};
  std::set<std::string> named;
  const std::string lower = lower_case(text);
  for (const auto word : split(lower, " \t\r\n\"'`,;:.=()[]{}<>/|*_-#")) {
    if (starts_with(word, "gfx") && word.size() > 3) named.emplace(word);
    for (const auto& [start, architecture] : lines) {
      if (starts_with(word, start)) named.emplace(architecture);
    }
  }
  return named;
}

std::string named_architecture_with(std::string_view counter, const std::set<std::string>& named) {
  for (const std::string& architecture : named) {
    for (const TableRow& row : built_in_rows_named(counter)) {
      if (has_word(row.architectures, architecture)) return architecture;
    }
  }
  return {};
}

Findings check_mentions(const CounterList& list, const Target& target) {
  return MentionCheck(list, target).run();
}

}  // namespace countercheck
