#include "jobs/lists/python_yaml.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "base/yaml/yaml_errors.hpp"
#include "base/yaml/yaml_keys.hpp"

namespace countercheck {

namespace {

bool is_unprintable(char32_t code) {
  constexpr char32_t next_line = 0x85;
  if (code < 0x20) return !is_space(static_cast<char>(code));
  return (code >= 0x7f && code <= 0x9f && code != next_line) || code == 0xFFFE || code == 0xFFFF;
}

class PythonCheck {
 public:
  PythonCheck(const Source& source, const YamlDocument& yaml, Diagnostics& diagnostics)
      : source_(source), text_(source.text), yaml_(yaml), diagnostics_(diagnostics) {}

  bool run() {
    const std::size_t end = yaml_.second_document ? yaml_.second_document->begin : text_.size();
    std::size_t at = source_.line_starts.front();
    for (const YamlNode& node : yaml_.nodes) {
      if (node.is_alias) continue;
      if (node.kind == YamlKind::Map) check_entries(node);
      if (node.kind == YamlKind::Sequence && node.style == YamlStyle::Flow) check_flow_items(node);
      if (node.kind != YamlKind::Scalar || node.span.begin < at) continue;
      check_between_scalars(at, node.span.begin);
      check_scalar(node);
      at = node.span.end;
    }
    check_between_scalars(at, end);
    check_characters();
    if (yaml_.second_document) report_second_document(*yaml_.second_document);
    return !is_refused_;
  }

 private:
  void refuse(Span span, std::string_view cause, std::string help) {
    is_refused_ = true;
    add(diagnostics_, Rule::YamlSyntax, span,
        fmt::format("{}: rocprofv3's YAML reader refuses the file", cause), std::move(help));
  }

  void report_second_document(Span start) {
    if (std::exchange(has_second_document_, true)) return;
    add(diagnostics_, Rule::ExtraDocument, start,
        "a second YAML document starts here: rocprofv3 refuses the file",
        "put all jobs in one list");
  }

  // Once, since a file that has one has many.
  void report_tab(std::size_t at) {
    if (std::exchange(has_tab_, true)) return;
    refuse(make_span(at, at + 1), "a tab stands outside of quotes",
           "replace every such tab by a space");
  }

  void check_characters() {
    for (std::size_t at = 0; at < text_.size();) {
      const CodePoint point = decode_utf8(text_, at);
      if (is_unprintable(point.code)) {
        return refuse(
            make_span(at, at + point.length),
            fmt::format("U+{:04X} is a control character", static_cast<unsigned>(point.code)),
            "remove it");
      }
      at += point.length;
    }
  }

  void check_between_scalars(std::size_t at, std::size_t end) {
    while (at < end) {
      const char c = text_[at];
      std::size_t next = at + 1;
      if (c == '#') {
        next = std::min(text_.find_first_of("\r\n", at), end);
      } else if (c == '&' || c == '!' || c == '*') {
        next = std::min(text_.find_first_of(" \t\r\n,[]{}", at), end);
        check_property(make_span(at, next));
      } else if (c == '\t') {
        report_tab(at);
      } else if (at > yaml_.root->site.begin && is_line_break(text_[at - 1])) {
        check_line_start(at);
      }
      at = next;
    }
  }

  void check_line_start(std::size_t at) {
    if (starts_with(text_.substr(at), "---")) report_second_document(make_span(at, at + 3));
    if (text_[at] == '%') {
      refuse(make_span(at, at + 1), "a line starts with '%'", "a comment starts with '#'");
    }
  }

  // An anchor, an alias or a tag.
  void check_property(Span span) {
    const auto word = slice(text_, span);
    const auto is_anchor_character = [](char c) { return is_name_character(c) || c == '-'; };
    if (word[0] == '!') {
      if (starts_with(word, "!<tag:yaml.org")) return;  // The long form of those below.
      const bool stands_apart = span.end == text_.size() || is_space(text_[span.end]);
      if (stands_apart &&
          is_one_of(word, {"!", "!!str", "!!int", "!!float", "!!bool", "!!null", "!!seq", "!!map",
                           "!!merge", "!!binary", "!!timestamp", "!!set", "!!omap", "!!pairs"})) {
        return;
      }
      refuse(span, fmt::format("{} is read as an unknown tag", quote(word)),
             "put text that starts with '!' in quotes");
    } else if (word[0] == '&' && !ends_with(word, ":") &&
               !std::all_of(word.begin() + 1, word.end(), is_anchor_character)) {
      refuse(span, "an anchor has a character other than letters, digits, '_' and '-'",
             "rename it, or put text that starts with '&' in quotes");
    } else if (word[0] == '&' && !anchors_.insert(word).second) {
      refuse(span, fmt::format("the anchor {} is defined twice", quote(word)), "rename this one");
    }
  }

  void check_scalar(const YamlNode& scalar) {
    const auto written = slice(text_, scalar.span);
    if (scalar.style == YamlStyle::DoubleQuoted) check_escapes(scalar.span);
    if (scalar.style != YamlStyle::Plain) return;
    if (const auto tab = written.find('\t'); tab != std::string_view::npos) {
      report_tab(scalar.span.begin + tab);
    }
    if (scalar.in_flow && starts_with(written, ":")) {
      refuse(scalar.span, "inside brackets, unquoted text cannot start with ':'",
             "put it in quotes");
    }
    if (scalar.in_flow && contains(written, "?")) {
      refuse(scalar.span, "inside brackets, unquoted text cannot hold a '?'", "put it in quotes");
    }
  }

  void check_escapes(Span span) {
    for (std::size_t at = span.begin; at + 1 < span.end; ++at) {
      if (text_[at] != '\\') continue;
      ++at;
      if (text_[at] == '\'') {
        refuse(make_span(at - 1, at + 1), "\\' is no escape", "remove the backslash");
      }
    }
  }

  // yaml-cpp makes a null of what is left out.
  bool is_left_out(const YamlNode& node) const {
    return node.kind == YamlKind::Null && !node.is_alias && !node.anchored &&
           !is_one_of(slice(text_, node.span), {"~", "null", "Null", "NULL"});
  }

  void check_flow_items(const YamlNode& list) {
    for (const YamlNode* item : list.children) {
      check_special_value(*item);
      if (is_left_out(*item)) {
        refuse(item->site, "an item of this list is missing", "remove the extra comma");
      }
    }
  }

  void check_entries(const YamlNode& map) {
    for (const YamlEntry& entry : entries_of(map)) {
      const YamlNode& key = *entry.key;
      const YamlNode& value = *entry.value;
      if (key.kind == YamlKind::Map || key.kind == YamlKind::Sequence) {
        refuse(head_of(key), fmt::format("a key is {}", kind_name(key)),
               "put text that starts with a bracket in quotes");
      } else if (is_left_out(key)) {
        refuse(key.site, "a colon has no key before it", "add the key, or remove the colon");
      } else if (key.value == "<<" && key.style == YamlStyle::Plain) {
        check_merge(value);
      } else if (map.style == YamlStyle::Block) {
        check_block_entry(key, value);
      }
      check_special_value(value);
    }
  }

  void check_special_value(const YamlNode& value) {
    if (value.style == YamlStyle::Plain && is_one_of(value.value, {"=", "<<"})) {
      refuse(value.span, quote(value.value) + " has a special meaning", "put it in quotes");
    }
  }

  void check_block_entry(const YamlNode& key, const YamlNode& value) {
    if (value.kind == YamlKind::Null && !value.is_alias) return check_colon(key);
    // Only the dashes of a list may stand right under their key.
    if (value.is_alias || value.style == YamlStyle::Block) return;
    const auto is_indented = [&](Span span) {
      return position_of(source_, span.begin).column > position_of(source_, key.site.begin).column;
    };
    const bool is_empty =
        value.style == YamlStyle::Plain && value.value.empty() && value.children.empty();
    // An anchor or a tag may stand on another line than the content.
    if (is_indented(value.site) && (is_empty || is_indented(value.span))) return;
    refuse(value.site, "this value is not indented under its key", "indent it");
  }

  // yaml-cpp takes a last line without a colon for a key with no value.
  void check_colon(const YamlNode& key) {
    if (starts_with(trim(text_.substr(key.site.end)), ":")) return;
    // To PyYAML, the colon of "&a: b" is no part of the anchor.
    if (contains(slice(text_, {key.site.begin, key.span.begin}), ":")) return;
    const Span line = line_around(source_, key.site.begin);
    if (contains(slice(text_, {line.begin, key.site.begin}), "?")) return;
    const auto colon = key.value.find(':');
    refuse(key.site, "this line is not 'key: value'",
           colon == std::string::npos
               ? "add the colon, or remove the line"
               : advice_on_colon(std::string_view(key.value).substr(colon + 1)));
  }

  void check_merge(const YamlNode& value) {
    const auto is_map = [](const YamlNode* node) { return node->kind == YamlKind::Map; };
    const auto merged = value.kind == YamlKind::Sequence ? value.children : std::vector{&value};
    if (std::all_of(merged.begin(), merged.end(), is_map)) return;
    refuse(head_of(value), "'<<' merges something that is no map", "give it the alias of a map");
  }

  const Source& source_;
  std::string_view text_;
  const YamlDocument& yaml_;
  Diagnostics& diagnostics_;
  std::unordered_set<std::string_view> anchors_;
  bool has_tab_ = false;
  bool has_second_document_ = false;
  bool is_refused_ = false;
};

}  // namespace

bool python_reads_yaml(const Source& source, const YamlDocument& yaml, Diagnostics& diagnostics) {
  return PythonCheck(source, yaml, diagnostics).run();
}

}  // namespace countercheck
