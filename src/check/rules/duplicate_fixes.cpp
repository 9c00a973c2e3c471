// The edits that remove an identical duplicate: its architectures, its definition or its whole
// entry.
#include <algorithm>
#include <set>
#include <unordered_set>

#include "base/text.hpp"
#include "base/yaml/comments.hpp"
#include "check/rules/families.hpp"

namespace countercheck {
namespace {

using Nodes = std::vector<const YamlNode*>;

// An alias may use such a node, and would then be an error or mean an earlier one.
bool holds_anchor(const YamlNode& node) {
  const auto holds_one = [](const YamlNode* child) { return holds_anchor(*child); };
  return !node.is_alias &&
         (node.anchored || std::any_of(node.children.begin(), node.children.end(), holds_one));
}

bool is_removable(const Definition& definition, const RemovableDuplicates& all) {
  return !definition.architectures.empty() &&
         std::all_of(definition.architectures.begin(), definition.architectures.end(),
                     [&](const Field& name) { return all.count(&name) > 0; });
}

bool is_removable(const Counter& counter, const RemovableDuplicates& all) {
  return !counter.incomplete &&
         std::all_of(counter.definitions.begin(), counter.definitions.end(),
                     [&](const Definition& one) { return is_removable(one, all); });
}

class Remover {
 public:
  explicit Remover(const Document& document)
      : document_(document),
        source_(document.source),
        comments_(find_comments(source_, document.yaml)) {
    for (const Diagnostic& one : document.diagnostics) {
      if (one.rule == Rule::UnknownKey) own_keys_.insert(one.span.begin);
    }
    for (const Counter& counter : document.counters) {
      const YamlNode* properties = value_at(*counter.node, "properties");
      if (properties != nullptr && !properties->children.empty()) {
        own_keys_.insert(properties->site.begin);
      }
    }
  }

  std::optional<std::vector<Edit>> remove(const DefinitionSite& site,
                                          const RemovableDuplicates& all, FindingId finding) const {
    const auto holds_own_key = [&](const Edit& edit) {
      const auto key = own_keys_.lower_bound(edit.span.begin);
      return key != own_keys_.end() && *key < edit.span.end;
    };
    auto edits = remove_largest_part(site, all, finding);
    if (edits && std::any_of(edits->begin(), edits->end(), holds_own_key)) return std::nullopt;
    return edits;
  }

 private:
  // That which holds nothing but duplicates.
  std::optional<std::vector<Edit>> remove_largest_part(const DefinitionSite& site,
                                                       const RemovableDuplicates& all,
                                                       FindingId finding) const {
    const Counter& counter = *site.counter;
    const bool whole = is_removable(counter, all);
    if (document_.format == DefinitionFormat::NameKeyed) {
      if (!whole || counter.node->in_flow || counter.node->shared ||
          holds_anchor(*counter.name.node) || holds_anchor(*counter.node)) {
        return std::nullopt;
      }
      return remove_lines({counter.name.node->site.begin, counter.node->site.end}, "");
    }
    if (whole) {
      const YamlNode* sdk = value_at(*document_.yaml.root, "rocprofiler-sdk");
      return remove_items(sdk != nullptr ? value_at(*sdk, "counters") : nullptr, {counter.node});
    }
    if (is_removable(*site.definition, all)) {
      return remove_items(value_at(*counter.node, "definitions"), {site.definition->node});
    }
    Nodes names;
    for (const Field& name : site.definition->architectures) {
      const auto found = all.find(&name);
      if (found != all.end() && found->second.finding == finding) names.push_back(name.node);
    }
    return remove_items(value_at(*site.definition->node, "architectures"), names);
  }

  // Comments inside the lines stay, each on a line of its own.
  std::optional<std::vector<Edit>> remove_lines(Span span, std::string_view lead) const {
    const Span first = line_around(source_, span.begin);
    const auto before = slice(source_.text, {first.begin, span.begin});
    if (trim(before) != lead) return std::nullopt;
    const std::uint32_t last = position_of(source_, span.end).line;
    const std::size_t end =
        last < source_.line_starts.size() ? source_.line_starts[last] : source_.text.size();
    // An ignore comment that stayed would come to cover the next entry.
    std::uint32_t top = position_of(source_, span.begin).line;
    while (top > 1 &&
           contains("#", trim(slice(source_.text, line_span(source_, top - 1))).substr(0, 1))) {
      --top;
    }
    if (contains(slice(source_.text, make_span(line_span(source_, top).begin, end)),
                 "countercheck:")) {
      return std::nullopt;
    }
    Edit edit{make_span(first.begin, end), {}};
    for (auto comment = first_comment_from(span.begin);
         comment != comments_.end() && comment->begin < end; ++comment) {
      edit.text.append(before.substr(0, before.find('-')))
          .append(slice(source_.text, *comment))
          .append(line_end_of(source_));
    }
    return std::vector{edit};
  }

  std::vector<Span>::const_iterator first_comment_from(std::uint32_t offset) const {
    return std::lower_bound(comments_.begin(), comments_.end(), offset,
                            [](Span comment, std::uint32_t at) { return comment.begin < at; });
  }

  // `items` are in the list's order. Text that an alias may use elsewhere is left alone.
  std::optional<std::vector<Edit>> remove_items(const YamlNode* list, const Nodes& items) const {
    if (list == nullptr || list->shared || list->is_alias ||
        items.size() >= list->children.size()) {
      return std::nullopt;
    }
    const Nodes& all = list->children;
    std::vector<Edit> edits;
    for (std::size_t k = 0; k < items.size(); ++k) {
      const auto item = std::lower_bound(
          all.begin(), all.end(), items[k],
          [](const YamlNode* a, const YamlNode* b) { return a->site.begin < b->site.begin; });
      if (item == all.end() || *item != items[k] || holds_anchor(**item)) return std::nullopt;
      const Span site = items[k]->site;
      if (list->style != YamlStyle::Flow) {
        const auto lines = remove_lines(site, "-");
        if (!lines) return std::nullopt;
        edits.push_back(lines->front());
        continue;
      }
      // An item takes the comma after it, or at the end of the list, the one before.
      const bool at_end = static_cast<std::size_t>(all.end() - item) == items.size() - k;
      const Span span = at_end ? Span{(*(item - 1))->site.end, site.end}
                               : Span{site.begin, (*(item + 1))->site.begin};
      const auto comment = first_comment_from(span.begin);
      if (comment != comments_.end() && comment->begin < span.end) return std::nullopt;
      edits.push_back({span, {}});
    }
    return edits;
  }

  const Document& document_;
  const Source& source_;
  std::vector<Span> comments_;
  std::set<std::uint32_t> own_keys_;  // Where unknown keys and properties start.
};

}  // namespace

void add_duplicate_fixes(const Document& document, Check& check) {
  // A fix must mend its finding on every architecture, and is safe only if it is so on each.
  RemovableDuplicates all;
  std::set<FindingId> unsafe;
  for (const auto& [architecture, duplicate] : check.removable) {
    if (check.lasting_duplicates.count(duplicate.finding) == 0) {
      all.emplace(architecture, duplicate);
    }
    if (!duplicate.is_safe) unsafe.insert(duplicate.finding);
  }
  if (all.empty()) return;
  RemovableDuplicates safe;
  for (const auto& [architecture, duplicate] : all) {
    if (unsafe.count(duplicate.finding) == 0) safe.emplace(architecture, duplicate);
  }
  // A file without counters is an error. Whether it is needed at all is for the user to say.
  const auto would_go = [&](const Counter& one) { return is_removable(one, all); };
  if (std::all_of(document.counters.begin(), document.counters.end(), would_go)) return;

  const Remover remover(document);
  std::unordered_set<FindingId> done;
  for (const auto& [architecture, duplicate] : all) {
    if (!done.insert(duplicate.finding).second) continue;
    const bool is_safe = unsafe.count(duplicate.finding) == 0;
    if (auto edits = remover.remove(duplicate.site, is_safe ? safe : all, duplicate.finding)) {
      check.findings.set_fix(duplicate.finding,
                             {is_safe, "Remove the duplicate", std::move(*edits)});
    }
  }
}

}  // namespace countercheck
