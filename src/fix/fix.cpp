#include "fix/fix.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace countercheck {
namespace {

// Against fixes that undo each other. A file needs a check for each layer of faults, so two or
// three.
constexpr int max_checks = 200;

using Fixes = std::vector<const Fix*>;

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

Fixed applied(const Fixed& before, const Fixes& fixes) {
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

}  // namespace

Fixed apply_safe_fixes(const std::string& text, const Diagnose& diagnose) {
  return apply_more_fixes({text, 0, 0, {}}, diagnose);
}

Fixed apply_more_fixes(Fixed current, const Diagnose& diagnose) {
  Diagnostics findings = diagnose(current.text);
  // All fixes are tried at once. If that does harm, each half is, down to the single one at fault.
  std::vector<Fixes> attempts{independent_fixes(findings)};
  for (int checks = 0; !attempts.empty() && checks < max_checks; ++checks) {
    const Fixes fixes = std::move(attempts.back());
    attempts.pop_back();
    if (fixes.empty()) continue;
    if (current.count == 0) {
      current.origins.resize(current.text.size());
      std::iota(current.origins.begin(), current.origins.end(), 0U);
    }
    Fixed next = applied(current, fixes);
    Diagnostics left = diagnose(next.text);
    if (breaks_no_syntax(findings, left)) {
      current = std::move(next);
      findings = std::move(left);
      attempts = {independent_fixes(findings)};
    } else if (fixes.size() > 1) {
      const auto middle = fixes.begin() + static_cast<std::ptrdiff_t>(fixes.size() / 2);
      attempts.emplace_back(middle, fixes.end());
      attempts.emplace_back(fixes.begin(), middle);
    }
  }
  current.errors_left = count(findings, Severity::Error);
  return current;
}

}  // namespace countercheck
