#include "base/diagnostics/diagnostic.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"

namespace countercheck {

Diagnostic make_diagnostic(Rule rule, Span span, std::string message, std::string help) {
  Diagnostic diagnostic;
  diagnostic.rule = rule;
  diagnostic.severity = info(rule).severity;
  diagnostic.concern = info(rule).concern;
  diagnostic.reach = info(rule).reach;
  diagnostic.span = span;
  diagnostic.message = std::move(message);
  diagnostic.help = std::move(help);
  return diagnostic;
}

Diagnostic& add(Diagnostics& diagnostics, Rule rule, Span span, std::string message,
                std::string help) {
  // Far past what is ever reported, the last one is overwritten, so a flood costs no memory.
  if (diagnostics.size() > 2 * max_findings) diagnostics.pop_back();
  return diagnostics.emplace_back(make_diagnostic(rule, span, std::move(message), std::move(help)));
}

Diagnostic& add_blocking_error(Diagnostics& diagnostics, Rule rule, Span span, std::string message,
                               std::string help) {
  Diagnostic& diagnostic = add(diagnostics, rule, span, std::move(message), std::move(help));
  diagnostic.severity = Severity::Error;
  diagnostic.is_blocking = true;
  return diagnostic;
}

Diagnostic expression_too_long(Span span) {
  return make_diagnostic(Rule::LimitExceeded, span,
                         "the expression is longer than 100,000 characters",
                         "split it into several counters");
}

Fix safe_fix(std::string title, Span span, std::string text) {
  return {true, std::move(title), {{span, std::move(text)}}};
}

Fix guessed_fix(Span span, std::string_view word) {
  return {false, "Replace with " + quote(word), {{span, std::string(word)}}};
}

bool same_fix(const Diagnostic& a, const Diagnostic& b) {
  if (!a.fix || !b.fix) return !a.fix && !b.fix;
  const auto same_edit = [](const Edit& x, const Edit& y) {
    return x.span == y.span && x.text == y.text;
  };
  return std::equal(a.fix->edits.begin(), a.fix->edits.end(), b.fix->edits.begin(),
                    b.fix->edits.end(), same_edit);
}

void sort_and_deduplicate(Diagnostics& diagnostics) {
  const auto key = [](const Diagnostic& d) {
    return std::tie(d.span.begin, d.span.end, d.rule, d.message);
  };
  // Pointers are sorted, so that each finding moves only once.
  std::vector<Diagnostic*> order;
  order.reserve(diagnostics.size());
  for (Diagnostic& one : diagnostics) order.push_back(&one);
  std::stable_sort(order.begin(), order.end(),
                   [&](const Diagnostic* a, const Diagnostic* b) { return key(*a) < key(*b); });
  Diagnostics sorted;
  sorted.reserve(order.size());
  for (Diagnostic* one : order) {
    if (sorted.empty() || key(sorted.back()) != key(*one)) sorted.push_back(std::move(*one));
  }
  diagnostics = std::move(sorted);
  if (diagnostics.size() <= max_findings) return;
  const Span rest = diagnostics[max_findings].span;
  diagnostics.resize(max_findings);
  add(diagnostics, Rule::LimitExceeded, rest,
      "the file has more than 20,000 findings: the rest are not reported, and --fix changes "
      "nothing");
  // So many findings have some other cause, and mending them one by one would bury it.
  for (Diagnostic& diagnostic : diagnostics) diagnostic.fix.reset();
}

std::string full_message(const Diagnostic& diagnostic) {
  std::string text = diagnostic.message;
  for (const std::string& note : diagnostic.notes) text += "\n" + note;
  return diagnostic.help.empty() ? text : text + "\nhelp: " + diagnostic.help;
}

std::size_t count(const Diagnostics& diagnostics, Severity severity) {
  return static_cast<std::size_t>(
      std::count_if(diagnostics.begin(), diagnostics.end(),
                    [&](const Diagnostic& diagnostic) { return diagnostic.severity == severity; }));
}

bool has_errors(const Diagnostics& diagnostics) { return count(diagnostics, Severity::Error) > 0; }

std::size_t count_fixes(const Diagnostics& diagnostics, FixChoice choice) {
  const auto is_fixable = [&](const Diagnostic& one) { return has_fix(one, choice); };
  return static_cast<std::size_t>(
      std::count_if(diagnostics.begin(), diagnostics.end(), is_fixable));
}

std::string sentence_of(const Diagnostic& diagnostic) {
  return diagnostic.message + (diagnostic.consequence.empty() ? "" : ": ") + diagnostic.consequence;
}

}  // namespace countercheck
