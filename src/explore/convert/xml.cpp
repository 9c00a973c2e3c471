#include "explore/convert/xml.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {
namespace {

constexpr auto npos = std::string_view::npos;

struct Attribute {
  std::string_view key;
  Span value;
};

std::string unescaped(std::string_view text) {
  constexpr std::pair<std::string_view, char> entities[] = {
      {"&lt;", '<'}, {"&gt;", '>'}, {"&amp;", '&'}, {"&quot;", '"'}, {"&apos;", '\''}};
  std::string plain;
  while (!text.empty()) {
    const auto* entity =
        std::find_if(std::begin(entities), std::end(entities),
                     [&](const auto& one) { return starts_with(text, one.first); });
    plain += entity != std::end(entities) ? entity->second : text[0];
    text.remove_prefix(entity != std::end(entities) ? entity->first.size() : 1);
  }
  return join(split(plain, " \t\r\n"), " ");
}

class XmlParser {
 public:
  XmlParser(const Source& source, Diagnostics& diagnostics)
      : text_(source.text), at_(source.line_starts.front()), diagnostics_(diagnostics) {}

  std::vector<XmlSection> run() {
    while (diagnostics_.size() <= max_findings && (at_ = text_.find_first_of("<#", at_)) != npos) {
      const auto rest = text_.substr(at_);
      if (rest[0] == '#') {
        read_hash_line();
      } else if (starts_with(rest, "<!--") || starts_with(rest, "<?") || starts_with(rest, "</")) {
        at_ = std::min(text_.find(rest[1] == '!' ? "-->" : ">", at_), text_.size());
      } else if (!read_tag()) {
        break;
      }
    }
    return std::move(sections_);
  }

 private:
  char peek(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }

  std::size_t skip_spaces(std::size_t offset) const {
    while (is_space(peek(offset))) ++offset;
    return offset;
  }

  std::size_t word_end(std::size_t offset) const {
    while (is_name_character(peek(offset)) || peek(offset) == '-') ++offset;
    return offset;
  }

  bool ends_tag(std::size_t offset) const {
    return peek(offset) == '>' || (peek(offset) == '/' && peek(offset + 1) == '>');
  }

  bool starts_attribute(std::size_t offset) const {
    return word_end(offset) > offset && peek(skip_spaces(word_end(offset))) == '=';
  }

  void read_hash_line() {
    const Span line = make_span(at_, std::min(text_.find_first_of("\r\n", at_), text_.size()));
    const auto parts = split(slice(text_, line), "\"");
    if (parts.size() > 1 && trim(parts[0]) == "#include") {
      sections_.push_back({line, true, std::string(parts[1]), {}, {}});
    }
    at_ = line.end;
  }

  // Values hold spaces and even quotes, so one ends only before another attribute or the tag's end.
  std::optional<Span> read_value() {
    const char mark = peek(at_) == '"' || peek(at_) == '\'' ? text_[at_++] : '\0';
    for (std::size_t end = at_; end < text_.size(); ++end) {
      if (mark != '\0' ? text_[end] != mark : !is_space(text_[end]) && !ends_tag(end)) continue;
      const std::size_t next = skip_spaces(mark != '\0' ? end + 1 : end);
      if (ends_tag(next) || starts_attribute(next)) {
        const Span value = make_span(at_, end);
        at_ = next;
        return value;
      }
      end = std::max(end, next - 1);
    }
    return std::nullopt;
  }

  bool read_tag() {
    const Span name = make_span(at_ + 1, word_end(at_ + 1));
    std::vector<Attribute> attributes;
    for (at_ = skip_spaces(name.end); starts_attribute(at_);) {
      const auto key = slice(text_, make_span(at_, word_end(at_)));
      at_ = skip_spaces(text_.find('=', at_) + 1);
      const auto value = read_value();
      if (!value) break;
      attributes.push_back({key, *value});
    }
    if (is_empty(name) || !ends_tag(at_)) {
      add_blocking_error(diagnostics_, Rule::NotConvertible, {name.begin - 1, name.end},
                         "this tag is malformed or not closed");
      return false;
    }
    if (slice(text_, name) == "metric") {
      read_metric(name, attributes);
      return true;
    }
    XmlSection& section = sections_.emplace_back();
    section.span = name;
    section.name = slice(text_, name);
    for (const Attribute& attribute : attributes) {
      if (attribute.key == "base") section.base = slice(text_, attribute.value);
    }
    return true;
  }

  void read_metric(Span tag, const std::vector<Attribute>& attributes) {
    XmlMetric metric;
    metric.span = tag;
    for (const auto& [key, value] : attributes) {
      std::string* field = key == "name"    ? &metric.name
                           : key == "block" ? &metric.block
                           : key == "event" ? &metric.event
                           : key == "expr"  ? &metric.expression
                           : key == "descr" ? &metric.description
                                            : nullptr;
      if (key == "name") metric.span = value;
      if (field != nullptr) {
        *field = unescaped(slice(text_, value));
      } else {
        add(diagnostics_, Rule::NotConvertible, value,
            fmt::format("the attribute {} is left out", quote(key)));
      }
    }
    const bool has_meaning =
        !metric.expression.empty() || (!metric.block.empty() && parse_decimal(metric.event));
    if (sections_.empty() || sections_.back().is_include) {
      add(diagnostics_, Rule::NotConvertible, metric.span,
          "this metric is in no architecture's element, and is left out");
    } else if (metric.name.empty() || !has_meaning) {
      add(diagnostics_, Rule::NotConvertible, metric.span,
          "this metric is left out: it needs a name, and 'expr' or a 'block' and a decimal "
          "'event'");
    } else {
      sections_.back().metrics.push_back(std::move(metric));
    }
  }

  std::string_view text_;
  std::size_t at_;
  Diagnostics& diagnostics_;
  std::vector<XmlSection> sections_;
};

}  // namespace

std::vector<XmlSection> parse_xml(const Source& source, Diagnostics& diagnostics) {
  if (!is_readable_text(source, diagnostics)) return {};
  return XmlParser(source, diagnostics).run();
}

}  // namespace countercheck
