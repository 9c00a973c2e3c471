#include "check/findings.hpp"

#include <algorithm>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/catalog/architecture.hpp"

namespace countercheck {

namespace {

constexpr std::size_t most_named = 5;
constexpr std::size_t most_other_messages = 4;

using Names = std::vector<std::string>;

bool same_message(const Finding& a, const Finding& b) {
  return a.message == b.message && a.message_after_architectures == b.message_after_architectures;
}

bool same_help(const Finding& a, const Finding& b) {
  return a.help == b.help && a.help_after_architectures == b.help_after_architectures;
}

bool says_the_same(const Finding& a, const Finding& b) {
  return a.severity == b.severity && a.reach == b.reach && a.concern == b.concern &&
         a.gpu == b.gpu && same_message(a, b) && a.notes == b.notes && same_help(a, b) &&
         same_fix(a, b);
}

/// The findings of one mistake, the one that words it first.
class Merger {
 public:
  explicit Merger(std::vector<Finding> findings) : findings_(std::move(findings)) {
    std::stable_sort(findings_.begin(), findings_.end(),
                     [](const Finding& a, const Finding& b) { return weight(a) > weight(b); });
    keep_one_for_each_architecture();
    all_ = architectures_where([](const Finding&) { return true; });
  }

  Diagnostic merge() const {
    const Finding& lead = findings_.front();
    Diagnostic merged = static_cast<const Diagnostic&>(lead);
    merged.architectures = all_;
    merged.message = message_of(lead);
    for (std::string& note : merged.notes) {
      const auto has_note = [&](const Finding& other) {
        return std::find(other.notes.begin(), other.notes.end(), note) != other.notes.end();
      };
      // A note stands under the message, so it is read as being about the same architectures.
      const auto differs = [&](const Finding& other) {
        return same_message(lead, other) && !has_note(other);
      };
      if (std::none_of(findings_.begin(), findings_.end(), differs)) continue;
      note = stated_for(architectures_where(has_note), note, std::nullopt, lead.gpu);
    }
    add_other_messages(merged);
    const Names helped =
        architectures_where([&](const Finding& other) { return same_help(lead, other); });
    merged.help = stated_for(helped, lead.help, lead.help_after_architectures, lead.gpu);
    for (const Finding& other : findings_) {
      merged.reach = std::max(merged.reach, other.reach);
      if (other.concern != merged.concern) merged.concern = Concern::Any;
      if (merged.fix && !same_fix(lead, other)) merged.fix->safe = false;
    }
    return merged;
  }

 private:
  // Findings of equal weight stay in the order of their architectures, which the checks sort.
  static std::tuple<Severity, bool, bool> weight(const Finding& finding) {
    const Names& names = finding.architectures;
    const bool is_usual = std::find(names.begin(), names.end(), usual_architecture) != names.end();
    return {finding.severity, finding.fix.has_value(), is_usual};
  }

  // Through a YAML alias, several counters may report one place on one architecture.
  void keep_one_for_each_architecture() {
    std::set<std::string> seen;
    std::vector<Finding> kept;
    for (Finding& finding : findings_) {
      Names fresh;
      for (std::string& name : finding.architectures) {
        if (seen.insert(name).second) fresh.push_back(std::move(name));
      }
      finding.architectures = std::move(fresh);
      if (kept.empty() || !finding.architectures.empty()) kept.push_back(std::move(finding));
    }
    findings_ = std::move(kept);
  }

  template <typename Predicate>
  Names architectures_where(Predicate holds) const {
    Names names;
    for (const Finding& finding : findings_) {
      if (!holds(finding)) continue;
      names.insert(names.end(), finding.architectures.begin(), finding.architectures.end());
    }
    sort_architectures(names);
    return names;
  }

  // The text, such that a reader can tell that it is about `holding`.
  std::string stated_for(const Names& holding, const std::string& text,
                         const std::optional<std::string>& after_architectures,
                         const std::string& gpu) const {
    if (after_architectures) return text + in_prose(holding, most_named) + *after_architectures;
    if (text.empty() || holding.size() == all_.size()) return text;
    const auto words = split(text, " ,:'");
    const bool names_one = std::find_first_of(words.begin(), words.end(), holding.begin(),
                                              holding.end()) != words.end();
    if (names_one || (!gpu.empty() && contains(text, gpu))) return text;
    return fmt::format("on {}, {}", in_prose(holding, most_named), text);
  }

  std::string message_of(const Finding& finding) const {
    const Names holding =
        architectures_where([&](const Finding& other) { return same_message(finding, other); });
    return stated_for(holding, finding.message, finding.message_after_architectures, finding.gpu);
  }

  void add_other_messages(Diagnostic& merged) const {
    std::vector<const Finding*> shown{&findings_.front()};
    const auto is_shown = [&](const Finding& finding) {
      return std::any_of(shown.begin(), shown.end(),
                         [&](const Finding* other) { return same_message(finding, *other); });
    };
    for (const Finding& finding : findings_) {
      if (is_shown(finding) || shown.size() > most_other_messages) continue;
      shown.push_back(&finding);
      std::string note = message_of(finding);
      if (finding.severity < merged.severity) {
        note += fmt::format(" (only a {} there)", name_of(finding.severity));
      }
      merged.notes.push_back(std::move(note));
    }
    const Names rest =
        architectures_where([&](const Finding& finding) { return !is_shown(finding); });
    if (!rest.empty()) {
      merged.notes.push_back("the details differ again on " + in_prose(rest, most_named));
    }
  }

  std::vector<Finding> findings_;
  Names all_;
};

}  // namespace

Finding::Finding(Rule of, Span at, std::string_view about) : Diagnostic(make_diagnostic(of, at)) {
  counter = about;
}

Diagnostic stated_on(Finding finding, const std::vector<std::string>& architectures) {
  if (const auto& rest = finding.message_after_architectures) {
    finding.message += in_prose(architectures, most_named) + *rest;
  }
  if (const auto& rest = finding.help_after_architectures) {
    finding.help += in_prose(architectures, most_named) + *rest;
  }
  return std::move(static_cast<Diagnostic&>(finding));
}

std::optional<FindingId> Findings::report(Finding finding, std::string_view architecture) {
  auto key = std::make_tuple(finding.span.begin, finding.span.end, finding.rule, finding.cause);
  if (is_full() && ids_.count(key) == 0) return std::nullopt;
  const auto [entry, is_new] = ids_.try_emplace(std::move(key), mistakes_.size());
  if (is_new) mistakes_.emplace_back();
  std::vector<Finding>& known = mistakes_[entry->second];
  if (!architecture.empty()) finding.architectures.emplace_back(architecture);
  if (known.empty() || !says_the_same(known.back(), finding)) {
    known.push_back(std::move(finding));
  } else {
    Names& names = known.back().architectures;
    names.insert(names.end(), finding.architectures.begin(), finding.architectures.end());
  }
  return entry->second;
}

void Findings::set_fix(FindingId id, const Fix& fix) {
  for (Finding& finding : mistakes_[id]) finding.fix = fix;
}

Diagnostics Findings::take() {
  Diagnostics taken;
  taken.reserve(mistakes_.size());
  for (std::vector<Finding>& findings : mistakes_) {
    if (findings.size() > 1) {
      taken.push_back(Merger(std::move(findings)).merge());
      continue;
    }
    Names names = std::move(findings.front().architectures);
    sort_architectures(names);
    taken.push_back(stated_on(std::move(findings.front()), names));
    taken.back().architectures = std::move(names);
  }
  return taken;
}

}  // namespace countercheck
