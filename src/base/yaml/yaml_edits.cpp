#include "base/yaml/yaml_edits.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace countercheck {
namespace {

// A larger text could pass a limit that its parts do not.
constexpr std::size_t largest_edited_text = max_yaml_nodes / 2;

/// Items in a row that are left out. Offsets are those of the new text.
struct Gap {
  Span lines;
  std::vector<const YamlNode*> items;  ///< In the earlier tree.
  std::int64_t shift;                  ///< What the edit adds to their offsets.
  std::uint32_t item_before;
  std::uint32_t item_after;
};

std::uint32_t shifted(std::uint32_t offset, std::int64_t shift) {
  return static_cast<std::uint32_t>(offset + shift);
}

// Whether each node means the same wherever it stands.
bool has_independent_nodes(const YamlDocument& yaml) {
  const auto is_plain = [](const YamlNode& node) {
    return !node.anchored && !node.is_alias && node.site == node.span;
  };
  return yaml.root != nullptr && !yaml.second_document &&
         std::all_of(yaml.nodes.begin(), yaml.nodes.end(), is_plain);
}

bool is_block_list(const YamlNode& node) {
  return node.kind == YamlKind::Sequence && node.style == YamlStyle::Block;
}

const YamlNode& longest_block_list(const YamlDocument& yaml) {
  const auto length = [](const YamlNode& node) {
    return is_block_list(node) ? node.children.size() : 0;
  };
  return *std::max_element(yaml.nodes.begin(), yaml.nodes.end(),
                           [&](const auto& a, const auto& b) { return length(a) < length(b); });
}

// Where the line of each item starts. Empty unless all are maps that start on their dash's line.
std::vector<std::uint32_t> item_lines(const YamlNode& list, const Source& source) {
  std::vector<std::uint32_t> lines;
  if (!is_block_list(list)) return lines;
  for (const YamlNode* item : list.children) {
    const std::uint32_t line = line_around(source, item->span.begin).begin;
    if (item->kind != YamlKind::Map || trim(slice(source.text, {line, item->span.begin})) != "-") {
      return {};
    }
    lines.push_back(line);
  }
  return lines;
}

std::vector<Gap> find_gaps(std::string_view text, const EarlierYaml& earlier) {
  const std::string_view old = earlier.source.text;
  const auto [old_rest, new_rest] = std::mismatch(old.begin(), old.end(), text.begin(), text.end());
  const auto old_end = std::mismatch(old.rbegin(), std::make_reverse_iterator(old_rest),
                                     text.rbegin(), std::make_reverse_iterator(new_rest));
  const auto edit_begin = old_rest - old.begin();
  const auto edit_end = old_end.first.base() - old.begin();

  const YamlNode& list = longest_block_list(earlier.yaml);
  const std::vector<std::uint32_t> lines = item_lines(list, earlier.source);
  const auto& items = list.children;
  std::vector<Gap> gaps;
  // Between two items that are parsed.
  const auto add_gap = [&](std::ptrdiff_t before, std::ptrdiff_t after, std::int64_t shift) {
    if (after - before < 2) return;
    const auto item = items.begin();
    const auto line = lines.begin();
    gaps.push_back({{shifted(line[before + 1], shift), shifted(line[after], shift)},
                    {item + before + 1, item + after},
                    shift,
                    shifted(item[before]->span.begin, shift),
                    shifted(item[after]->span.begin, shift)});
  };
  const auto items_starting_by = [&](std::ptrdiff_t offset) {
    return std::upper_bound(lines.begin(), lines.end(), offset) - lines.begin();
  };
  // The item before the edited one is parsed too, since an edit at a line's start can extend it.
  const auto edited = items_starting_by(edit_begin) - 1;
  add_gap(0, edited - 1, 0);
  add_gap(items_starting_by(edit_end), static_cast<std::ptrdiff_t>(lines.size()) - 1,
          static_cast<std::int64_t>(text.size()) - static_cast<std::int64_t>(old.size()));
  return gaps;
}

std::string without_gaps(std::string text, const std::vector<Gap>& gaps) {
  for (auto gap = gaps.rbegin(); gap != gaps.rend(); ++gap) {
    text.erase(gap->lines.begin, gap->lines.end - gap->lines.begin);
  }
  return text;
}

/// Builds the whole tree from that of the shortened text and the items of the gaps.
class GapFiller {
 public:
  explicit GapFiller(const std::vector<Gap>& gaps) : gaps_(gaps) {}

  std::optional<YamlDocument> fill(const YamlNode& root) {
    whole_.root = copy_parsed(root);
    if (filled_ != gaps_.size()) return std::nullopt;
    return std::move(whole_);
  }

 private:
  Span in_whole_text(Span span) const {
    for (const Gap& gap : gaps_) {
      const std::uint32_t length = gap.lines.end - gap.lines.begin;
      if (span.end > gap.lines.begin || span.begin >= gap.lines.begin) span.end += length;
      if (span.begin >= gap.lines.begin) span.begin += length;
    }
    return span;
  }

  YamlNode& copy_at(Span span, const YamlNode& node) {
    YamlNode& copy = whole_.nodes.emplace_back(node);
    copy.span = span;
    copy.site = span;
    copy.children.clear();
    return copy;
  }

  const YamlNode* copy_earlier(const YamlNode& node, std::int64_t shift) {
    YamlNode& copy =
        copy_at({shifted(node.span.begin, shift), shifted(node.span.end, shift)}, node);
    for (const YamlNode* child : node.children) {
      copy.children.push_back(copy_earlier(*child, shift));
    }
    return &copy;
  }

  const YamlNode* copy_parsed(const YamlNode& node) {
    YamlNode& copy = copy_at(in_whole_text(node.span), node);
    for (const YamlNode* child : node.children) {
      if (is_block_list(node) && !copy.children.empty()) fill_before(*child, copy);
      copy.children.push_back(copy_parsed(*child));
    }
    return &copy;
  }

  void fill_before(const YamlNode& next, YamlNode& list) {
    const Span previous = list.children.back()->span;
    for (const Gap& gap : gaps_) {
      if (previous.begin != gap.item_before || previous.end > gap.lines.begin ||
          in_whole_text(next.span).begin != gap.item_after) {
        continue;
      }
      for (const YamlNode* item : gap.items) {
        list.children.push_back(copy_earlier(*item, gap.shift));
      }
      ++filled_;
    }
  }

  const std::vector<Gap>& gaps_;
  YamlDocument whole_;
  std::size_t filled_ = 0;
};

}  // namespace

std::optional<YamlDocument> parse_edited_yaml(const Source& source, const EarlierYaml& earlier) {
  if (source.text.size() > largest_edited_text || !has_independent_nodes(earlier.yaml)) {
    return std::nullopt;
  }
  const std::vector<Gap> gaps = find_gaps(source.text, earlier);
  if (gaps.empty()) return std::nullopt;
  Diagnostics faults;
  const YamlDocument parsed = parse_yaml(make_source({}, without_gaps(source.text, gaps)), faults);
  if (!faults.empty() || !has_independent_nodes(parsed)) return std::nullopt;
  return GapFiller(gaps).fill(*parsed.root);
}

}  // namespace countercheck
