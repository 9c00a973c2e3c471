#include "jobs/shell/argument.hpp"

#include <algorithm>

namespace countercheck {

Argument made_at(Span site, std::string_view text) {
  return {std::string(text), std::vector<std::uint32_t>(text.size(), site.begin), site};
}

Argument part_of(const Argument& argument, std::size_t begin, std::size_t size) {
  Argument part{argument.text.substr(begin, size),
                {},
                argument.site,
                argument.may_be_several,
                argument.is_default,
                argument.is_from_branch};
  const auto first = argument.origins.begin() + static_cast<std::ptrdiff_t>(begin);
  part.origins.assign(first, first + static_cast<std::ptrdiff_t>(part.text.size()));
  return part;
}

void append(Argument& argument, const Argument& more) {
  argument.text += more.text;
  argument.origins.insert(argument.origins.end(), more.origins.begin(), more.origins.end());
  argument.is_default |= more.is_default;
  argument.is_from_branch |= more.is_from_branch;
}

Argument joined(const std::vector<Argument>& arguments, Span site) {
  Argument all{{}, {}, site};
  for (const Argument& one : arguments) {
    if (&one != &arguments.front()) append(all, made_at(site, " "));
    append(all, one);
  }
  return all;
}

Span origin_of(const Argument& argument, std::string_view part) {
  if (part.empty()) return argument.site;
  const auto first = argument.origins.begin() + (part.data() - argument.text.data());
  const auto last = first + static_cast<std::ptrdiff_t>(part.size());
  const auto is_gap = [](std::uint32_t a, std::uint32_t b) { return b != a + 1; };
  if (std::adjacent_find(first, last, is_gap) != last) return argument.site;
  return make_span(*first, *first + part.size());
}

Span outer_origin_of(const Argument& argument, Span stretch) {
  if (is_empty(stretch) || stretch.end > argument.origins.size()) return argument.site;
  const std::uint32_t first = argument.origins[stretch.begin];
  const std::uint32_t last = argument.origins[stretch.end - 1];
  const bool is_inside = first >= argument.site.begin && last < argument.site.end;
  if (first <= last && (is_inside || last - first < stretch.end - stretch.begin)) {
    return {first, last + 1};
  }
  return {first, first + 1};
}

}  // namespace countercheck
