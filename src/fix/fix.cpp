#include "fix/fix.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <set>

namespace countercheck {
namespace {

// Against fixes that undo each other. Texts need a check for each layer of faults, so two or three.
constexpr int max_checks = 200;

using Fixes = std::vector<const Fix*>;

struct FixOfText {
  std::size_t text;
  const Fix* fix;
};
using Choice = std::vector<FixOfText>;

/// All the texts at one point of their way, with their findings.
struct Stage {
  std::vector<Fixed> texts;
  std::vector<Diagnostics> findings;
};

// The safe fixes that do not touch each other. The others get their turn in the next round.
Fixes independent_fixes(const Diagnostics& diagnostics) {
  Fixes fixes;
  std::map<std::uint32_t, std::uint32_t> taken;  // From end to begin.
  const auto collides = [&](const Edit& edit) {
    const auto next = taken.upper_bound(edit.span.begin);
    return (next != taken.end() && next->second < edit.span.end) || taken.count(edit.span.end) > 0;
  };
  for (const Diagnostic& diagnostic : diagnostics) {
    const auto& fix = diagnostic.fix;
    if (!has_safe_fix(diagnostic) || std::any_of(fix->edits.begin(), fix->edits.end(), collides)) {
      continue;
    }
    for (const Edit& edit : fix->edits) taken.emplace(edit.span.end, edit.span.begin);
    fixes.push_back(&*fix);
  }
  return fixes;
}

Fixed applied(Fixed before, const Fixes& fixes) {
  if (fixes.empty()) return before;
  if (before.count == 0) {
    before.origins.resize(before.text.size());
    std::iota(before.origins.begin(), before.origins.end(), 0U);
  }

  std::vector<const Edit*> edits;
  for (const Fix* fix : fixes) {
    for (const Edit& edit : fix->edits) edits.push_back(&edit);
  }
  std::sort(edits.begin(), edits.end(),
            [](const Edit* a, const Edit* b) { return a->span.end < b->span.end; });
  Fixed after{{}, before.count + fixes.size(), 0, {}};
  std::uint32_t at = 0;
  const auto copy_up_to = [&](std::uint32_t end) {
    after.text += slice(before.text, {at, end});
    after.origins.insert(after.origins.end(), before.origins.begin() + at,
                         before.origins.begin() + end);
  };
  for (const Edit* edit : edits) {
    copy_up_to(edit->span.begin);
    after.text += edit->text;
    after.origins.resize(after.text.size(), Fixed::inserted);
    at = edit->span.end;
  }
  copy_up_to(static_cast<std::uint32_t>(before.text.size()));
  return after;
}

// A fix may uncover a fault that the old one hid. But it must leave the text as readable as it was.
bool breaks_no_syntax(const Diagnostics& before, const Diagnostics& after) {
  std::set<std::pair<Rule, std::string_view>> known;
  for (const Diagnostic& one : before) known.emplace(one.rule, one.counter);
  const auto is_new_break = [&](const Diagnostic& one) {
    return (one.rule == Rule::YamlSyntax || one.rule == Rule::ExpressionSyntax) &&
           known.count({one.rule, one.counter}) == 0;
  };
  return std::none_of(after.begin(), after.end(), is_new_break);
}

class Fixer {
 public:
  explicit Fixer(const Diagnose& diagnose) : diagnose_(diagnose) {}

  std::vector<Fixed> run(std::vector<Fixed> texts) {
    Stage stage = checked(std::move(texts));
    while (std::optional<Stage> next = after_one_layer(stage)) stage = std::move(*next);
    for (std::size_t i = 0; i < stage.texts.size(); ++i) {
      stage.texts[i].errors_left = count(stage.findings[i], Severity::Error);
    }
    return std::move(stage.texts);
  }

 private:
  Stage checked(std::vector<Fixed> texts) {
    ++checks_;
    std::vector<Diagnostics> findings = diagnose_(texts);
    return {std::move(texts), std::move(findings)};
  }

  // Nothing if that breaks the syntax of a text.
  std::optional<Stage> after(const Stage& stage, const Choice& choice) {
    std::vector<Fixes> fixes(stage.texts.size());
    for (const auto& [text, fix] : choice) fixes[text].push_back(fix);
    std::vector<Fixed> texts;
    texts.reserve(fixes.size());
    for (std::size_t i = 0; i < fixes.size(); ++i) {
      texts.push_back(applied(stage.texts[i], fixes[i]));
    }
    Stage next = checked(std::move(texts));
    if (!std::equal(stage.findings.begin(), stage.findings.end(), next.findings.begin(),
                    breaks_no_syntax)) {
      return std::nullopt;
    }
    return next;
  }

  // All fixes are tried at once. If that does harm, each half is, down to the single one at fault.
  // Nothing if no fix is left that does none.
  std::optional<Stage> after_one_layer(const Stage& stage) {
    std::vector<Choice> attempts(1);
    for (std::size_t i = 0; i < stage.texts.size(); ++i) {
      for (const Fix* fix : independent_fixes(stage.findings[i])) attempts[0].push_back({i, fix});
    }
    if (attempts[0].empty()) return std::nullopt;
    Choice harmless;
    std::optional<Stage> best;
    while (!attempts.empty() && checks_ < max_checks) {
      const Choice attempt = std::move(attempts.back());
      attempts.pop_back();
      Choice both = harmless;
      both.insert(both.end(), attempt.begin(), attempt.end());
      if (std::optional<Stage> next = after(stage, both)) {
        best = std::move(next);
        harmless = std::move(both);
      } else if (attempt.size() > 1) {
        const auto middle = attempt.begin() + static_cast<std::ptrdiff_t>(attempt.size() / 2);
        attempts.emplace_back(middle, attempt.end());
        attempts.emplace_back(attempt.begin(), middle);
      }
    }
    return best;
  }

  const Diagnose& diagnose_;
  int checks_ = 0;
};

}  // namespace

std::vector<Fixed> apply_safe_fixes(std::vector<std::string> texts, const Diagnose& diagnose) {
  std::vector<Fixed> unfixed;
  unfixed.reserve(texts.size());
  for (std::string& text : texts) unfixed.push_back({std::move(text), 0, 0, {}});
  return Fixer(diagnose).run(std::move(unfixed));
}

}  // namespace countercheck
