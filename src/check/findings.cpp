#include "check/findings.hpp"

#include <iterator>

namespace countercheck {
namespace {

bool says_the_same(const Finding& a, const Finding& b) {
  const auto content = [](const Finding& of) {
    return std::tie(of.severity, of.reach, of.concern, of.counter, of.message,
                    of.message_after_architectures, of.consequence, of.notes, of.notes_on_gpu,
                    of.help, of.help_after_architectures);
  };
  return content(a) == content(b) && same_fix(a, b);
}

}  // namespace

Finding::Finding(Rule of, Span at, std::string_view about) : Diagnostic(make_diagnostic(of, at)) {
  counter = about;
}

void append(Findings& findings, const Diagnostics& diagnostics) {
  std::map<MistakeKey, std::size_t> counts;
  for (const Diagnostic& diagnostic : diagnostics) {
    // Two faults of one rule in one place stay two mistakes.
    const std::size_t earlier = counts[mistake_of(diagnostic)]++;
    findings.emplace_back(diagnostic).cause += earlier > 0 ? std::to_string(earlier) : "";
  }
}

Findings judge_on_each(const Targets& targets,
                       const std::function<Findings(const Target&)>& judge) {
  Findings all;
  for (const auto& target : targets) {
    for (Finding& finding : judge(*target)) {
      finding.target = target.get();
      all.push_back(std::move(finding));
    }
  }
  return all;
}

std::optional<FindingId> FindingCollector::report(Finding finding, std::string_view architecture) {
  MistakeKey key = mistake_of(finding);
  if (is_full() && ids_.count(key) == 0) return std::nullopt;
  const auto [entry, is_new] = ids_.try_emplace(std::move(key), mistakes_.size());
  if (is_new) mistakes_.emplace_back();
  Findings& known = mistakes_[entry->second];
  if (!architecture.empty()) finding.architectures.emplace_back(architecture);
  // Most repeat on every architecture, and need not take up memory for each.
  if (known.empty() || !says_the_same(known.back(), finding)) {
    known.push_back(std::move(finding));
  } else {
    std::vector<std::string>& names = known.back().architectures;
    names.insert(names.end(), finding.architectures.begin(), finding.architectures.end());
  }
  return entry->second;
}

void FindingCollector::set_fix(FindingId id, const Fix& fix) {
  for (Finding& finding : mistakes_[id]) finding.fix = fix;
}

Findings FindingCollector::take() {
  Findings taken;
  for (Findings& findings : mistakes_) {
    std::move(findings.begin(), findings.end(), std::back_inserter(taken));
  }
  return taken;
}

}  // namespace countercheck
