#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "analysis/scope.hpp"
#include "source/scalar_map.hpp"

namespace countercheck {

/// In a message, stands for the architectures that the finding turns out to concern.
/// Users' text cannot hold it, because `quote` and `truncated` escape control characters.
inline constexpr std::string_view these_architectures = "\x01";

/// Gathers the findings of one file. Rules run once per architecture, but a mistake is reported
/// once, with all the architectures that it concerns.
class Findings {
 public:
  explicit Findings(const Source& source) : source_(source) {}

  /// A new finding for the caller to word, or null if this rule has one at this place already.
  /// Either way the architecture, unless empty, joins its list.
  /// Findings that differ in `cause` stay apart.
  Diagnostic* open(Rule rule, Span span, std::string_view counter, std::string_view architecture,
                   std::uint32_t cause = 0);

  /// `open` for a symbol from the file, at a span of the file.
  Diagnostic* open(Rule rule, const Symbol& symbol, Span span);

  /// `open` at a span of the symbol's formula.
  Diagnostic* open_in_formula(Rule rule, const Symbol& symbol, Span span);

  /// From a span of a definition's formula to one of the file.
  Span locate(const Definition& definition, Span in_formula);

  /// The finding of the last `open`, new or not, for a later architecture that changes it.
  Diagnostic& last() { return *last_; }

  Diagnostics take();

 private:
  const Source& source_;
  std::deque<Diagnostic> diagnostics_;
  std::map<std::tuple<std::uint32_t, std::uint32_t, Rule, std::uint32_t>, Diagnostic*> by_place_;
  std::unordered_map<const YamlNode*, ScalarMap> scalar_maps_;
  Diagnostic overflow_;
  Diagnostic* last_ = &overflow_;
};

}  // namespace countercheck
