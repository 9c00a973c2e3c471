#include "base/yaml/json_tree.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "base/yaml/scalar_map.hpp"

namespace countercheck {

namespace {

// The library gives the values but not their places. It reports only tokens that are sound, so each
// is found by going on from the last.
class JsonTreeBuilder final : public nlohmann::json_sax<Json> {
 public:
  JsonTreeBuilder(const Source& source, YamlDocument& document, Diagnostics& diagnostics)
      : text_(source.text),
        cursor_(source.line_starts.front()),
        document_(document),
        diagnostics_(diagnostics) {}

  bool null() override { return add_word(YamlKind::Null); }
  bool boolean(bool /*value*/) override { return add_word(YamlKind::Scalar); }
  bool number_integer(number_integer_t /*value*/) override { return add_word(YamlKind::Scalar); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return add_word(YamlKind::Scalar); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
    return add_word(YamlKind::Scalar);
  }
  bool binary(binary_t& /*value*/) override { return false; }
  bool key(string_t& value) override { return string(value); }
  bool start_object(std::size_t /*size*/) override { return open(YamlKind::Map); }
  bool start_array(std::size_t /*size*/) override { return open(YamlKind::Sequence); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool string(string_t& value) override {
    const std::size_t begin = next_token();
    YamlNode& node = add_node(YamlKind::Scalar, make_span(begin, *quoted_end(text_, begin)));
    node.style = YamlStyle::DoubleQuoted;
    node.value = std::move(value);
    return is_within_limits();
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view text = error.what();
    const std::size_t end = std::min(position, text_.size());
    const std::size_t colon = text.find(": ");
    const std::size_t reason = colon != std::string_view::npos ? colon : text.find("] ");
    add(diagnostics_, Rule::JsonSyntax, make_span(end > 0 ? end - 1 : 0, end),
        "malformed JSON: " + truncated(text.substr(reason + 2), 200),
        "JSON has no comments and no trailing commas");
    return false;
  }

 private:
  std::size_t next_token() const { return text_.find_first_not_of(" \t\r\n,:", cursor_); }

  YamlNode& add_node(YamlKind kind, Span span) {
    YamlNode& node = document_.nodes.emplace_back();
    node.kind = kind;
    node.in_flow = !open_.empty();
    node.span = span;
    node.site = span;
    if (!open_.empty()) open_.back()->children.push_back(&node);
    cursor_ = span.end;
    return node;
  }

  bool add_word(YamlKind kind) {
    const std::size_t begin = next_token();
    const Span span =
        make_span(begin, std::min(text_.find_first_of(" \t\r\n,]}", begin), text_.size()));
    YamlNode& node = add_node(kind, span);
    if (kind == YamlKind::Scalar) node.value = slice(text_, span);
    return is_within_limits();
  }

  bool open(YamlKind kind) {
    const std::size_t begin = next_token();
    YamlNode& node = add_node(kind, make_span(begin, begin + 1));
    node.style = YamlStyle::Flow;
    open_.push_back(&node);
    return is_within_limits();
  }

  bool close() {
    cursor_ = next_token() + 1;
    YamlNode& node = *open_.back();
    node.span.end = static_cast<std::uint32_t>(cursor_);
    node.site = node.span;
    open_.pop_back();
    return true;
  }

  bool is_within_limits() {
    if (open_.size() <= max_yaml_depth && document_.nodes.size() <= max_yaml_nodes) return true;
    add(diagnostics_, Rule::LimitExceeded, document_.nodes.back().span,
        "the JSON has over 64 levels, or over 2 million nodes");
    return false;
  }

  std::string_view text_;
  std::size_t cursor_;  // The end of the last token.
  YamlDocument& document_;
  Diagnostics& diagnostics_;
  std::vector<YamlNode*> open_;
};

}  // namespace

YamlDocument parse_json(const Source& source, Diagnostics& diagnostics) {
  YamlDocument document;
  if (const std::uint32_t mark = source.line_starts.front(); mark > 0) {
    Diagnostic& diagnostic = add(diagnostics, Rule::JsonSyntax, {0, mark},
                                 "rocprofv3 refuses JSON that starts with a byte-order mark",
                                 "save the file as UTF-8 without one");
    diagnostic.concern = Concern::ListFile;
    diagnostic.fix = safe_fix("Remove the byte-order mark", {0, mark}, "");
  }
  JsonTreeBuilder builder(source, document, diagnostics);
  if (Json::sax_parse(source.text, &builder)) document.root = &document.nodes.front();
  return document;
}

}  // namespace countercheck
