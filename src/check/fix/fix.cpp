#include "check/fix/fix.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace countercheck {
namespace {

// Against fixes that undo each other. A fix may uncover a fault, but two or three layers are usual.
constexpr int max_layers = 200;
// For one layer of one text, against a large file in which most fixes do harm.
constexpr int max_tries = 200;

using Fixes = std::vector<const Fix*>;

// The fixes that do not touch each other. The others get their turn in the next round.
Fixes independent_fixes(const Diagnostics& diagnostics, FixChoice choice) {
  Fixes fixes;
  std::map<std::uint32_t, std::uint32_t> taken;  // From end to begin.
  const auto collides = [&](const Edit& edit) {
    const auto next = taken.upper_bound(edit.span.begin);
    return (next != taken.end() && next->second < edit.span.end) || taken.count(edit.span.end) > 0;
  };
  for (const Diagnostic& diagnostic : diagnostics) {
    const auto& fix = diagnostic.fix;
    if (!has_fix(diagnostic, choice) ||
        std::any_of(fix->edits.begin(), fix->edits.end(), collides)) {
      continue;
    }
    for (const Edit& edit : fix->edits) taken.emplace(edit.span.end, edit.span.begin);
    fixes.push_back(&*fix);
  }
  return fixes;
}

Fixed applied(Fixed before, const Fixes& fixes) {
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
  Fixed after{{}, before.count + fixes.size(), {}};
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

// All fixes are tried at once. If that breaks the syntax, each half is, down to the one at fault.
// Gives the number that were applied.
std::size_t apply_harmless(Fixed& text, Fixes fixes, const Diagnose& check_syntax) {
  if (fixes.empty()) return 0;
  const Fixed before = text;
  const Diagnostics old_faults = check_syntax(before.text);
  Fixes harmless;
  std::vector<Fixes> untried{std::move(fixes)};
  for (int tries = 0; !untried.empty() && tries < max_tries; ++tries) {
    const Fixes more = std::move(untried.back());
    untried.pop_back();
    Fixes tried = harmless;
    tried.insert(tried.end(), more.begin(), more.end());
    Fixed after = applied(before, tried);
    if (breaks_no_syntax(old_faults, check_syntax(after.text))) {
      text = std::move(after);
      harmless = std::move(tried);
    } else if (more.size() > 1) {
      const auto middle = more.begin() + static_cast<std::ptrdiff_t>(more.size() / 2);
      untried.emplace_back(middle, more.end());
      untried.emplace_back(more.begin(), middle);
    }
  }
  return harmless.size();
}

}  // namespace

Fixed apply_fixes(std::string text, FixChoice choice, const FixChecks& checks) {
  Fixed fixed{std::move(text), 0, {}};
  std::size_t postponed = 0;  // Fixes that had no turn.
  for (int layer = 0; layer < max_layers; ++layer) {
    const Diagnostics findings = checks.diagnose(fixed.text);
    const std::size_t fixable = count_fixes(findings, choice);
    // One that has not come back was mended with another, as in a removed duplicate.
    if (postponed > fixable) fixed.count += postponed - fixable;
    const std::size_t taken =
        apply_harmless(fixed, independent_fixes(findings, choice), checks.check_syntax);
    if (taken == 0) break;
    postponed = fixable - taken;
  }
  return fixed;
}

}  // namespace countercheck
