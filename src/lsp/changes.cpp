#include "lsp/changes.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "lsp/wire.hpp"

namespace countercheck {
namespace {

std::uint64_t count_in(const Json& position, const char* key) {
  const Json& value = position.at(key);
  if (!value.is_number_unsigned()) throw Error("a position counts from 0");
  return value.get<std::uint64_t>();
}

}  // namespace

std::uint32_t offset_in(const Source& source, const Json& position) {
  return offset_of(source, count_in(position, "line"), count_in(position, "character"));
}

Span span_in(const Source& source, const Json& range) {
  const std::uint32_t begin = offset_in(source, range.at("start"));
  return {begin, std::max(begin, offset_in(source, range.at("end")))};
}

std::string with_changes(std::string text, const Json& changes) {
  for (const Json& change : changes) {
    Span replaced = make_span(0, text.size());
    // The server asks for whole texts, so a range is rare and need not be quick.
    if (change.contains("range") && !change["range"].is_null()) {
      replaced = span_in(make_source({}, text), change["range"]);
    }
    text.replace(replaced.begin, replaced.end - replaced.begin,
                 change.at("text").get_ref<const std::string&>());
  }
  return text;
}

}  // namespace countercheck
