#include "results/show/kernel_names.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace countercheck {
namespace {

constexpr std::string_view ellipsis = "…";

std::string cut_to(std::string_view text, std::size_t width) {
  if (display_width(text) <= width) return std::string(text);
  std::size_t end = 0;
  for (std::size_t cells = 1;; end += decode_utf8(text, end).length) {
    cells += display_width(text.substr(end, decode_utf8(text, end).length));
    if (cells > width) return std::string(text.substr(0, end)).append(ellipsis);
  }
}

std::string_view without_parameters(std::string_view name) {
  if (!ends_with(name, ")")) return name;
  int depth = 0;
  for (std::size_t i = name.size(); i-- > 1;) {
    depth += name[i] == ')' ? 1 : name[i] == '(' ? -1 : 0;
    if (depth == 0) return name.substr(0, i);
  }
  return name;
}

std::string without_namespaces(std::string_view name) {
  constexpr std::string_view anonymous = "(anonymous namespace)";
  std::string plain;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool qualifies = name.substr(i, 2) == "::" && !plain.empty();
    if (qualifies && ends_with(plain, anonymous)) {
      plain.resize(plain.size() - anonymous.size());
    } else if (qualifies && is_name_character(plain.back())) {
      while (!plain.empty() && is_name_character(plain.back())) plain.pop_back();
    } else {
      plain += name[i];
      continue;
    }
    ++i;
  }
  return plain;
}

/// A name in three forms, each of which says more than the one before.
using Forms = std::array<std::string, 3>;

Forms forms_of(std::string_view name, std::size_t width) {
  const std::string whole = printable(name);
  const std::string_view call = std::string_view(whole).substr(starts_with(whole, "void ") ? 5 : 0);
  const std::string_view bare = without_parameters(call);
  return {display_width(bare) <= width ? std::string(bare) : without_namespaces(bare),
          without_namespaces(call), whole};
}

// Where the word starts in which they first differ, or in a long word, a little before the
// difference.
std::size_t first_difference(const std::vector<std::string_view>& texts) {
  constexpr std::size_t most_context = 8;
  const std::string_view first = texts.front();
  std::size_t common = first.size();
  for (const std::string_view text : texts) {
    common = static_cast<std::size_t>(
        std::mismatch(first.begin(), first.begin() + common, text.begin(), text.end()).first -
        first.begin());
  }
  std::size_t start = common;
  while (start > 0 && common - start < most_context &&
         (is_letter(first[start - 1]) || is_digit(first[start - 1]))) {
    --start;
  }
  while (start > 0 && start < first.size() && is_continuation(first[start])) --start;
  return start;
}

// Shows their common start, and then the place where they differ.
void tell_apart(const std::vector<std::size_t>& alike, const std::vector<Forms>& forms,
                std::size_t width, std::vector<std::string>& labels) {
  std::vector<std::string_view> texts;
  for (std::size_t form = 0; form < Forms().size(); ++form) {
    texts.clear();
    for (const std::size_t i : alike) texts.push_back(forms[i][form]);
    if (std::adjacent_find(texts.begin(), texts.end(), std::not_equal_to<>()) != texts.end()) break;
  }
  const std::size_t start = first_difference(texts);
  const std::string head = cut_to(texts.front().substr(0, start), width / 2);
  for (std::size_t i = 0; i < alike.size(); ++i) {
    labels[alike[i]] = display_width(texts[i]) <= width
                           ? std::string(texts[i])
                           : head + cut_to(texts[i].substr(start), width - display_width(head));
  }
}

std::vector<std::vector<std::size_t>> groups_alike(const std::vector<std::string>& labels) {
  std::map<std::string_view, std::vector<std::size_t>> by_label;
  for (std::size_t i = 0; i < labels.size(); ++i) by_label[labels[i]].push_back(i);
  std::vector<std::vector<std::size_t>> groups;
  for (auto& [label, own] : by_label) {
    if (own.size() > 1) groups.push_back(std::move(own));
  }
  return groups;
}

}  // namespace

std::vector<std::string> short_kernel_names(const std::vector<std::string_view>& names,
                                            std::size_t width) {
  constexpr int rounds = 4;
  std::vector<Forms> forms;
  std::vector<std::string> labels;
  labels.reserve(names.size());
  for (const std::string_view name : names) {
    labels.push_back(cut_to(forms.emplace_back(forms_of(name, width))[0], width));
  }
  for (int round = 0; round < rounds; ++round) {
    for (const auto& alike : groups_alike(labels)) tell_apart(alike, forms, width, labels);
  }
  for (const auto& alike : groups_alike(labels)) {
    for (const std::size_t i : alike) {
      const std::string number = " #" + std::to_string(i + 1);
      labels[i] = cut_to(labels[i], width - number.size()) + number;
    }
  }
  return labels;
}

}  // namespace countercheck
