#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "model/catalog/target.hpp"

namespace countercheck {

/// What a rule has to say about one target, before `merge` words it for the user.
struct Finding : Diagnostic {
  Finding(Rule of, Span at, std::string_view about = {});
  explicit Finding(Diagnostic diagnostic) : Diagnostic(std::move(diagnostic)) {}

  /// If set, the text goes on with every architecture of which it is true, and then with this.
  std::optional<std::string> message_after_architectures;
  std::optional<std::string> help_after_architectures;
  bool message_names_gpu = false;
  std::vector<std::string> notes_on_gpu;  ///< Notes that name the GPU that they are about.

  /// It is kept only if the user has turned down this rule, which tells of its cause.
  std::optional<Rule> follows_from;

  /// It holds only on releases that the user may not have, so no setting makes it an error.
  bool is_of_older_releases = false;

  const Target* target = nullptr;  ///< Null if it holds on all.
  bool is_of_own_use = true;       ///< See `Judgement`.
};

using Findings = std::vector<Finding>;

/// Findings with equal keys are one mistake, seen on different targets.
using MistakeKey = std::tuple<Span, Rule, std::string>;

inline MistakeKey mistake_of(const Diagnostic& one) { return {one.span, one.rule, one.cause}; }

/// Adds diagnostics that are not about any one architecture.
void append(Findings& findings, const Diagnostics& diagnostics);

/// Runs `judge` on each target, and notes on each finding where it came from.
Findings judge_on_each(const Targets& targets, const std::function<Findings(const Target&)>& judge);

using FindingId = std::size_t;

/// Collects what the rules report about one file on one target. They run once for each
/// architecture.
class FindingCollector {
 public:
  /// An empty architecture stands for none in particular. Nothing if there are too many findings.
  std::optional<FindingId> report(Finding finding, std::string_view architecture);

  /// Whether there are more than are ever shown, so that a rule may as well stop.
  bool is_full() const { return mistakes_.size() > max_findings; }

  /// For a fix that is known only once every architecture has been judged.
  void set_fix(FindingId id, const Fix& fix);

  Findings take();

 private:
  std::vector<Findings> mistakes_;
  std::map<MistakeKey, FindingId> ids_;
};

}  // namespace countercheck
