#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/rule.hpp"
#include "base/diagnostics/span.hpp"

namespace countercheck {

struct Edit {
  Span span;
  std::string text;
};

/// Which fixes to apply: those whose intent is certain and that lose nothing, or the guesses too.
enum class FixChoice : std::uint8_t { Safe, AlsoUnsafe };

struct Fix {
  bool safe = false;  ///< The author's intent is certain; otherwise it is a guess.
  std::string title;
  std::vector<Edit> edits;
};

/// Another place in the same file that takes part in a finding.
struct Related {
  Span span;
  std::string message;
};

/// One finding. Users' text enters its sentences only through `quote` or `truncated`.
struct Diagnostic {
  Rule rule = Rule::YamlSyntax;
  Severity severity = Severity::Error;
  Concern concern = Concern::Any;
  Reach reach = Reach::Profiler;
  /// It tells why a result is missing, so turning its rule off makes it a note and no less.
  bool is_blocking = false;
  Span span;
  std::string message;  ///< What is wrong.
  /// What the profiler would do. It is kept apart wherever the fault may be in a metric, which the
  /// profiler never sees. `merge` adds it to the message.
  std::string consequence;
  std::vector<std::string> notes;
  std::string help;  ///< What to write instead.
  std::string counter;
  std::string cause;  ///< Keeps different mistakes apart that have one rule and place.
  std::vector<std::string> architectures;
  std::vector<Related> related;
  std::optional<Fix> fix;
};

using Diagnostics = std::vector<Diagnostic>;

/// A finding with its rule's defaults.
Diagnostic make_diagnostic(Rule rule, Span span, std::string message = {}, std::string help = {});

/// Appends such a finding. The reference holds until the next one is added.
Diagnostic& add(Diagnostics& diagnostics, Rule rule, Span span, std::string message,
                std::string help = {});

/// `add` for an error that tells why a result is missing.
Diagnostic& add_blocking_error(Diagnostics& diagnostics, Rule rule, Span span, std::string message,
                               std::string help = {});

Diagnostic expression_too_long(Span span);

Fix safe_fix(std::string title, Span span, std::string text);

/// Replaces a word by the one that it probably means.
Fix guessed_fix(Span span, std::string_view word);

inline bool has_fix(const Diagnostic& one, FixChoice choice) {
  return one.fix && (one.fix->safe || choice == FixChoice::AlsoUnsafe);
}

std::size_t count_fixes(const Diagnostics& diagnostics, FixChoice choice);

/// The message with its consequence.
std::string sentence_of(const Diagnostic& diagnostic);

/// Whether both have the same edits, or neither has a fix.
bool same_fix(const Diagnostic& a, const Diagnostic& b);

inline constexpr std::size_t max_findings = 20'000;

/// Sorts by place, and keeps one of the copies that YAML aliases give rise to. One error stands
/// for all past `max_findings`.
void sort_and_deduplicate(Diagnostics& diagnostics);

/// The message with its notes and help, a line each, for where there is room for only one text.
std::string full_message(const Diagnostic& diagnostic);

std::size_t count(const Diagnostics& diagnostics, Severity severity);
bool has_errors(const Diagnostics& diagnostics);

}  // namespace countercheck
