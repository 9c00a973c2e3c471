#include "jobs/events/event_name.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {

namespace {

Diagnostic malformed_qualifier(Span span, std::string problem) {
  return make_diagnostic(Rule::MalformedEvent, span, std::move(problem),
                         "write each qualifier once, as ':KEY=' and decimal digits");
}

// Reads from `at` on, up to the first fault.
std::optional<Diagnostic> read_qualifiers(std::string_view name, std::size_t at,
                                          std::vector<Qualifier>& qualifiers) {
  std::unordered_map<std::string_view, std::uint64_t> seen;
  while (at < name.size()) {
    const Span span = make_span(at + 1, std::min(name.find(':', at + 1), name.size()));
    const auto text = slice(name, span);
    const auto sign = text.find('=');
    if (text.empty()) return malformed_qualifier(span, "a qualifier is empty");
    if (sign == 0 || sign == std::string_view::npos) {
      return malformed_qualifier(span,
                                 fmt::format("the qualifier {} is not KEY=NUMBER", quote(text)));
    }
    const auto value = parse_decimal(text.substr(sign + 1));
    if (!value || *value > std::numeric_limits<int>::max()) {
      return malformed_qualifier(span, fmt::format("{} is no index: PAPI misreads it, or aborts",
                                                   quote(text.substr(sign + 1))));
    }
    const auto key = text.substr(0, sign);
    if (seen.emplace(key, *value).first->second != *value) {
      return malformed_qualifier(span, fmt::format("{} is given two different values", quote(key)));
    }
    qualifiers.push_back({span, key, *value});
    at = span.end;
  }
  return std::nullopt;
}

std::optional<Diagnostic> find_counter_fault(std::string_view name, Span written) {
  if (is_empty(written)) {
    return make_diagnostic(Rule::MalformedEvent, make_span(0, name.size()),
                           "the counter's name is empty",
                           "write rocp_sdk:::NAME, such as rocp_sdk:::SQ_WAVES");
  }
  if (contains(slice(name, written), "rocp_sdk")) {
    return make_diagnostic(Rule::MalformedEvent, written, "'rocp_sdk' stands in the counter's name",
                           "give each event on its own, with one 'rocp_sdk:::' before it");
  }
  if (written.begin == 0 && starts_with(name.substr(written.end), ":::")) {
    return make_diagnostic(
        Rule::NoSuchEvent, written,
        fmt::format("{} is not the component for these counters", quote(slice(name, written))),
        "start the name with 'rocp_sdk:::'");
  }
  return std::nullopt;
}

Span without_index(std::string_view name, Span counter) {
  const auto text = slice(name, counter);
  const auto bracket = text.rfind('[');
  if (bracket == std::string_view::npos || !ends_with(text, "]") ||
      !parse_decimal(text.substr(bracket + 1, text.size() - bracket - 2))) {
    return counter;
  }
  return make_span(counter.begin, counter.begin + bracket);
}

}  // namespace

EventName parse_event_name(std::string_view text, EventSyntax syntax) {
  const std::size_t start = starts_with(text, papi_prefix) ? papi_prefix.size() : 0;
  const Span written = make_span(start, std::min(text.find(':', start), text.size()));
  EventName name;
  name.counter_fault = find_counter_fault(text, written);
  if (name.counter_fault) return name;
  name.counter = syntax == EventSyntax::Systems ? without_index(text, written) : written;
  name.index = {name.counter.end, written.end};
  name.qualifier_fault = read_qualifiers(text, written.end, name.qualifiers);
  return name;
}

std::vector<std::string_view> split_event_list(std::string_view argument) {
  if (!starts_with(argument, papi_prefix)) return split(argument, " ,;\t\n");
  const std::string separator = "," + std::string(papi_prefix);
  std::vector<std::string_view> names;
  for (auto end = argument.find(separator); end != std::string_view::npos;
       end = argument.find(separator)) {
    names.push_back(argument.substr(0, end));
    argument.remove_prefix(end + 1);
  }
  names.push_back(argument);
  return names;
}

}  // namespace countercheck
