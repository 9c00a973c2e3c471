#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/rule.hpp"
#include "base/diagnostics/span.hpp"

namespace countercheck {

/// All that a rule has to say about one architecture.
struct Finding : Diagnostic {
  Finding(Rule of, Span at, std::string_view about = {});

  /// If set, the text goes on with every architecture of which it is true, and then with this.
  std::optional<std::string> message_after_architectures;
  std::optional<std::string> help_after_architectures;
  std::string gpu;  ///< The GPU that its texts name, if they name one.
};

/// The finding as it reads on its own, with the architectures in its texts.
Diagnostic stated_on(Finding finding, const std::vector<std::string>& architectures);

using FindingId = std::size_t;

/// Merges the findings of one input. Rules run once for each architecture, but one mistake gives
/// one diagnostic, which lists them all and has the highest severity among them.
///
/// The most severe finding words it. What holds on only some of the architectures says so, and
/// messages that differ become notes:
///
///     error: event 1100 does not fit the 6 bits of GRBM on gfx942: the profiler counts event 12
///       = event 1100 does not fit the 10 bits of GRBM on gfx1200: the profiler counts event 76
///       = help: on gfx942, use an event from 0 to 63
class Findings {
 public:
  /// An empty architecture stands for none in particular. Nothing if there are too many findings.
  std::optional<FindingId> report(Finding finding, std::string_view architecture);

  /// Whether there are more than are ever shown, so that a rule may as well stop.
  bool is_full() const { return mistakes_.size() > max_findings; }

  /// For a fix that is known only once every architecture has been judged.
  void set_fix(FindingId id, const Fix& fix);

  Diagnostics take();

 private:
  using Key = std::tuple<std::uint32_t, std::uint32_t, Rule, std::string>;  // Span, rule and cause.
  struct KeyHash {
    std::size_t operator()(const Key& key) const {
      const auto& [begin, end, rule, cause] = key;
      return (std::size_t{31} * begin + end) ^ std::hash<std::string>()(cause);
    }
  };

  /// For each mistake, its different findings, each with the architectures that gave it.
  std::deque<std::vector<Finding>> mistakes_;
  std::unordered_map<Key, FindingId, KeyHash> ids_;
};

}  // namespace countercheck
