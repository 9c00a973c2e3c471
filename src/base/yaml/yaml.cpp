#include "base/yaml/yaml.hpp"

#include <yaml-cpp/emitter.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <istream>

#include "base/text.hpp"
#include "base/yaml/scalar_map.hpp"
#include "base/yaml/token_limited_stream.hpp"
#include "base/yaml/yaml_errors.hpp"

namespace countercheck {
namespace {

constexpr std::size_t min_alias_budget = std::size_t{1} << 20U;
constexpr std::size_t alias_growth = 16;

/// Thrown through yaml-cpp to end the parse.
struct Stop {
  Rule rule;
  Span span;
  const char* message;
  const char* help;
};
struct SecondDocumentHasContent {};

constexpr const char* too_deep = "the YAML is nested more than 64 levels deep";
constexpr const char* too_many_nodes = "the YAML has over 2 million nodes";

class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(const Source& source, YamlDocument& document)
      : text_(source.text),
        shift_(source.line_starts.front()),
        cursor_(shift_),
        budget_(std::max(min_alias_budget, alias_growth * source.text.size())),
        document_(document) {}

  // yaml-cpp does not count a byte-order mark.
  std::size_t offset(const YAML::Mark& mark) const {
    return std::min(shift_ + static_cast<std::size_t>(std::max(mark.pos, 0)), text_.size());
  }
  std::size_t document_start() const { return document_start_; }

  void OnDocumentStart(const YAML::Mark& mark) override { document_start_ = offset(mark); }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (document_.root != nullptr) return;
    YamlNode& node = start(YamlKind::Null, mark, anchor);
    node.span = null_span(node.span.begin);
    node.site = node.span;
    finish(node, anchor, expanded_);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    YamlNode& node = start(YamlKind::Null, mark, YAML::NullAnchor);
    const Span site = make_span(node.site.begin, word_end(node.site.begin));
    if (anchor >= anchors_.size() || anchors_[anchor].node == nullptr) {
      throw Stop{Rule::LimitExceeded, site, "this alias stands inside the node that it repeats",
                 "an alias may only repeat a node that ends before it"};
    }
    const std::size_t before = expanded_;
    expanded_ += anchors_[anchor].size;
    if (expanded_ > budget_) {
      throw Stop{Rule::LimitExceeded, site, "aliases expand the file to over 16 times its size",
                 "use fewer aliases of large nodes"};
    }
    node = *anchors_[anchor].node;
    node.site = site;
    node.is_alias = true;
    node.anchored = false;
    finish(node, YAML::NullAnchor, before);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    YamlNode& node = start(YamlKind::Scalar, mark, anchor);
    node.value = value;
    node.style = style_at(node.span.begin);
    const auto end = scalar_end(text_, node);
    if (!end) {
      throw Stop{Rule::YamlSyntax, make_span(node.span.begin, node.span.begin + 1),
                 "this quote is never closed: the profiler takes the rest of the file as its text",
                 "add the closing quote"};
    }
    node.span.end = *end;
    node.site.end = *end;
    const std::size_t before = expanded_;
    expanded_ += node.value.size();
    finish(node, anchor, before);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(YamlKind::Sequence, mark, anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(YamlKind::Map, mark, anchor, style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    YamlNode* node;
    YAML::anchor_t anchor;
    std::size_t expanded_before;
    bool bracketed;
  };
  struct Anchored {
    const YamlNode* node = nullptr;
    std::size_t size = 0;
  };

  char at(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }

  std::size_t word_end(std::size_t from) const {
    return std::min(text_.find_first_of(" \t\r\n,[]{}", from), text_.size());
  }

  std::size_t skip_blanks_and_comments(std::size_t from) const {
    while (is_space(at(from)) || at(from) == '#') {
      from = at(from) == '#' ? std::min(text_.find_first_of("\r\n", from), text_.size()) : from + 1;
    }
    return from;
  }

  // A mark sits on a leading anchor or tag, if there is one.
  std::size_t skip_properties(std::size_t from) const {
    while (at(from) == '&' || at(from) == '!') from = skip_blanks_and_comments(word_end(from));
    return from;
  }

  YamlStyle style_at(std::size_t offset) const {
    if (at(offset) == '"') return YamlStyle::DoubleQuoted;
    if (at(offset) == '\'') return YamlStyle::SingleQuoted;
    return at(offset) == '|' || at(offset) == '>' ? YamlStyle::Block : YamlStyle::Plain;
  }

  // An empty value is marked at the next token, which may be lines away.
  Span null_span(std::size_t mark) const {
    const Span word = make_span(mark, word_end(mark));
    if (is_one_of(slice(text_, word), {"~", "null", "Null", "NULL"})) return word;
    if (open_.empty()) return make_span(shift_, shift_);
    const YamlNode& parent = *open_.back().node;
    if (parent.kind == YamlKind::Map && parent.children.size() % 2 == 1) {
      return parent.children.back()->site;
    }
    const std::size_t dash = skip_blanks_and_comments(cursor_);
    return make_span(dash, std::min(dash + 1, text_.size()));
  }

  YamlNode& start(YamlKind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    if (document_.root != nullptr) throw SecondDocumentHasContent{};
    if (document_.nodes.size() >= max_yaml_nodes) {
      throw Stop{Rule::LimitExceeded, make_span(offset(mark), offset(mark)), too_many_nodes, ""};
    }
    YamlNode& node = document_.nodes.emplace_back();
    const YamlNode* parent = open_.empty() ? nullptr : open_.back().node;
    const std::size_t begin = offset(mark);
    const std::size_t content = skip_properties(begin);
    node.kind = kind;
    node.in_flow = parent != nullptr && parent->style == YamlStyle::Flow;
    node.anchored = anchor != YAML::NullAnchor;
    node.shared = node.anchored || (parent != nullptr && parent->shared);
    node.site = make_span(begin, content);
    node.span = make_span(content, content);
    return node;
  }

  void finish(const YamlNode& node, YAML::anchor_t anchor, std::size_t expanded_before) {
    cursor_ = std::max<std::size_t>(cursor_, node.site.end);
    ++expanded_;
    if (anchor != YAML::NullAnchor) {
      if (anchors_.size() <= anchor) anchors_.resize(anchor + 1);
      anchors_[anchor] = {&node, expanded_ - expanded_before};
    }
    if (open_.empty()) {
      document_.root = &node;
    } else {
      open_.back().node->children.push_back(&node);
    }
  }

  void open(YamlKind kind, const YAML::Mark& mark, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    YamlNode& node = start(kind, mark, anchor);
    if (open_.size() >= max_yaml_depth) throw Stop{Rule::LimitExceeded, node.site, too_deep, ""};
    node.style = style == YAML::EmitterStyle::Flow ? YamlStyle::Flow : YamlStyle::Block;
    const bool bracketed =
        node.style == YamlStyle::Flow && at(node.span.begin) == (kind == YamlKind::Map ? '{' : '[');
    cursor_ = node.span.begin + (bracketed ? 1 : 0);
    open_.push_back({&node, anchor, expanded_, bracketed});
  }

  void close() {
    const Open closed = open_.back();
    open_.pop_back();
    if (closed.bracketed) {
      std::size_t bracket = skip_blanks_and_comments(cursor_);
      while (at(bracket) == ',' || at(bracket) == ':') {
        bracket = skip_blanks_and_comments(bracket + 1);
      }
      cursor_ = std::min(bracket + 1, text_.size());
    }
    YamlNode& node = *closed.node;
    node.span.end = std::max(static_cast<std::uint32_t>(cursor_), node.span.begin);
    node.site.end = node.span.end;
    finish(node, closed.anchor, closed.expanded_before);
  }

  std::string_view text_;
  std::size_t shift_;
  std::size_t cursor_;  // The end of the last token seen.
  std::size_t budget_;
  std::size_t expanded_ = 0;
  std::size_t document_start_ = 0;
  YamlDocument& document_;
  std::vector<Open> open_;
  std::vector<Anchored> anchors_;
};

// rocprofv3 turns a lone CR into LF before yaml-cpp sees the text. Offsets stay the same.
std::string with_line_feeds(std::string text) {
  for (auto at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
  return text;
}

// Bounded, because some malformed texts make yaml-cpp yield empty documents for ever.
bool has_later_content(YAML::Parser& parser, TreeBuilder& builder) {
  constexpr int most_empty_documents = 16;
  try {
    for (int i = 0; i < most_empty_documents; ++i) {
      const std::size_t previous = builder.document_start();
      if (!parser.HandleNextDocument(builder)) return false;
      if (builder.document_start() == previous) {
        throw Stop{Rule::YamlSyntax, make_span(previous, previous + 1),
                   "malformed YAML: the profiler reads nothing from here on", "remove this"};
      }
    }
  } catch (const SecondDocumentHasContent&) {
    return true;
  } catch (const YAML::Exception&) {
    return true;
  }
  return false;
}

}  // namespace

YamlDocument parse_yaml(const Source& source, Diagnostics& diagnostics) {
  YamlDocument document;
  if (!is_readable_text(source, diagnostics)) return document;
  TreeBuilder builder(source, document);
  TokenLimitedStream text(with_line_feeds(source.text), document);
  try {
    std::istream stream(&text);
    stream.exceptions(std::ios::badbit);
    YAML::Parser parser(stream);
    parser.HandleNextDocument(builder);
    if (document.root == nullptr) document.root = &document.nodes.emplace_back();
    if (has_later_content(parser, builder)) {
      const auto start = static_cast<std::uint32_t>(
          std::max<std::size_t>(builder.document_start(), document.root->site.end));
      document.second_document = Span{start, std::max(start, line_around(source, start).end)};
    }
  } catch (const Stop& stop) {
    const Span span{stop.span.begin,
                    std::min(stop.span.end, static_cast<std::uint32_t>(source.text.size()))};
    add(diagnostics, stop.rule, span, stop.message, stop.help);
    document.root = nullptr;
  } catch (const YAML::Exception& error) {
    const auto offset = static_cast<std::uint32_t>(builder.offset(error.mark));
    report_yaml_error(source, offset, error.msg, diagnostics);
    document.root = nullptr;
  } catch (const TokenLimitedStream::TooManyTokens&) {
    add(diagnostics, Rule::LimitExceeded, {},
        "one node holds over 500,000 brackets, commas and colons");
    document.root = nullptr;
  }
  return document;
}

const YamlNode* value_at(const YamlNode& map, std::string_view key) {
  if (map.kind != YamlKind::Map) return nullptr;
  for (std::size_t i = 0; i + 1 < map.children.size(); i += 2) {
    if (map.children[i]->value == key) return map.children[i + 1];
  }
  return nullptr;
}

std::string_view kind_name(const YamlNode& node) {
  if (node.kind == YamlKind::Sequence) return "a list";
  if (node.kind == YamlKind::Map) return "a map";
  return node.kind == YamlKind::Scalar ? "text" : "empty";
}

Span head_of(const YamlNode& node) {
  const YamlNode* head = &node;
  while (!head->is_alias && head->style == YamlStyle::Block && !head->children.empty()) {
    head = head->children.front();
  }
  return head->site;
}

std::optional<bool> yaml_boolean(std::string_view word) {
  if (is_one_of(word, {"true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON"})) return true;
  if (is_one_of(word, {"false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"})) {
    return false;
  }
  return std::nullopt;
}

std::string yaml_text(std::string_view text) {
  YAML::Emitter emitter;
  // Other YAML readers would take these words for booleans or numbers.
  const bool ambiguous =
      is_one_of(lower_case(text), {"true", "false", "yes", "no", "on", "off", "y", "n"}) ||
      parse_decimal(text);
  // YAML 1.1 readers, such as the launcher's, break lines at U+0085, U+2028 and U+2029.
  if (contains(text, "\u0085") || contains(text, "\u2028") || contains(text, "\u2029")) {
    return yaml_in_ascii(text);
  }
  if (ambiguous || contains(text, "\r")) emitter << YAML::DoubleQuoted;
  emitter << std::string(text);
  return emitter.c_str();
}

std::string yaml_flow_text(std::string_view text) {
  return text.find_first_of(",[]{}?:") == std::string_view::npos ? yaml_text(text)
                                                                 : yaml_in_ascii(text);
}

std::string yaml_in_ascii(std::string_view text) {
  YAML::Emitter emitter;
  emitter.SetOutputCharset(YAML::EscapeNonAscii);
  emitter << YAML::DoubleQuoted << std::string(text);
  return emitter.c_str();
}

}  // namespace countercheck
