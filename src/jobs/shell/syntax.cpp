#include "jobs/shell/syntax.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "jobs/shell/simple_command.hpp"

namespace countercheck {

namespace {

class ShellParser {
 public:
  explicit ShellParser(std::string_view text)
      : words_(text, [this] { return read_until_bracket(); }) {
    words_.take(byte_order_mark);
  }

  ShellScript run() {
    std::size_t start = 0;
    try {
      for (skip_separators(); !words_.is_at_end(); skip_separators()) {
        start = words_.at;
        script_.nodes.push_back(read_chain());
        if (words_.at == start) skip_stray();
      }
    } catch (const LostTrack&) {
      script_.unread = make_span(start, words_.text.size());
    }
    return std::move(script_);
  }

 private:
  std::string_view rest() const { return words_.text.substr(words_.at); }

  // The next word, if it is short enough for a keyword.
  std::string_view next_word() const {
    constexpr std::size_t longest = 10;
    const std::string_view start = rest().substr(0, longest);
    return start.substr(0, start.find_first_of(" \t\r\n;&|()<>"));
  }

  bool take_keyword(std::string_view keyword) {
    words_.skip_blanks();
    return next_word() == keyword && words_.take(keyword);
  }

  // A closer that nothing has opened.
  void skip_stray() { words_.at += std::max<std::size_t>(next_word().size(), 1); }

  void skip_line_ends() {
    for (words_.skip_blanks(); commands_.take_line_end();) words_.skip_blanks();
  }

  bool is_at_end_of_arm() const { return starts_with(rest(), ";;") || starts_with(rest(), ";&"); }

  void skip_separators() {
    for (skip_line_ends(); !is_at_end_of_arm() && !starts_with(rest(), "&>") &&
                           (words_.take(";") || words_.take("&"));) {
      skip_line_ends();
    }
  }

  bool is_at_closer() const {
    return words_.is_at_end() || is_at_end_of_arm() || starts_with(rest(), ")") ||
           is_one_of(next_word(), {"then", "elif", "else", "fi", "do", "done", "esac", "}"});
  }

  ShellList read_list() {
    const WordReader::Level level(words_);
    ShellList list;
    for (skip_separators(); !is_at_closer(); skip_separators()) {
      const std::size_t start = words_.at;
      list.push_back(read_chain());
      if (words_.at == start) skip_stray();
    }
    return list;
  }

  ShellList read_until_bracket() {
    ShellList list = read_list();
    if (!words_.take(")")) throw LostTrack();
    return list;
  }

  static ShellList list_of(ShellNode node) {
    ShellList list;
    list.push_back(std::move(node));
    return list;
  }

  static bool only_assigns(const ShellNode& node) {
    return node.kind == ShellNode::Kind::Simple && node.command.words.empty();
  }

  ShellNode read_chain() {
    constexpr int most_links = 200;  // Each makes the tree one deeper.
    ShellNode left = read_pipeline();
    for (int links = 0;; ++links) {
      words_.skip_blanks();
      const bool is_and = words_.take("&&");
      if (!is_and && !words_.take("||")) return left;
      if (links == most_links) throw LostTrack();
      skip_line_ends();
      ShellNode chain{is_and ? ShellNode::Kind::And : ShellNode::Kind::Or};
      if (!is_and && left.kind == ShellNode::Kind::And && only_assigns(left.parts[1].front())) {
        chain = std::move(left);  // An assignment cannot fail, so this is an 'else'.
        chain.kind = ShellNode::Kind::If;
      } else {
        chain.parts.push_back(list_of(std::move(left)));
      }
      chain.parts.push_back(list_of(read_pipeline()));
      left = std::move(chain);
    }
  }

  ShellNode read_pipeline() {
    const bool is_negated = take_keyword("!");
    ShellNode pipeline{ShellNode::Kind::Pipeline};
    for (;; skip_line_ends()) {
      pipeline.parts.push_back(list_of(read_command()));
      words_.skip_blanks();
      if (starts_with(rest(), "||") || (!words_.take("|&") && !words_.take("|"))) break;
    }
    ShellNode node = pipeline.parts.size() == 1 ? std::move(pipeline.parts.front().front())
                                                : std::move(pipeline);
    node.is_negated = is_negated;
    return node;
  }

  ShellNode read_if() {
    const WordReader::Level level(words_);
    ShellNode node{ShellNode::Kind::If};
    node.parts.push_back(read_list());
    take_keyword("then");
    node.parts.push_back(read_list());
    if (take_keyword("elif")) {
      node.parts.push_back(list_of(read_if()));
      return node;
    }
    node.parts.push_back(take_keyword("else") ? read_list() : ShellList());
    take_keyword("fi");
    return node;
  }

  ShellList read_loop_body() {
    skip_separators();
    const bool has_braces = take_keyword("{");
    if (!has_braces) take_keyword("do");
    ShellList body = read_list();
    take_keyword(has_braces ? "}" : "done");
    return body;
  }

  ShellNode read_loop(ShellList condition) {
    ShellNode node{ShellNode::Kind::Loop};
    node.parts.push_back(std::move(condition));
    node.parts.push_back(read_loop_body());
    return node;
  }

  ShellNode read_arithmetic() {
    ShellNode node;
    node.command.changed_names = words_.skip_arithmetic();
    return node;
  }

  ShellNode read_for() {
    words_.skip_blanks();
    if (words_.take("((")) return read_loop(list_of(read_arithmetic()));
    ShellNode node{ShellNode::Kind::For};
    node.name = slice(words_.text, words_.read_name());
    const Span here = make_span(words_.at, words_.at);
    skip_line_ends();
    if (take_keyword("in")) {
      for (words_.skip_blanks();
           !is_empty(node.command.words.emplace_back(words_.read_word()).span);) {
        words_.skip_blanks();
      }
    } else {
      const auto arguments = std::make_shared<Parameter>(Parameter{"@", {}, true});
      node.command.words.push_back(
          {here, {{WordPart::Kind::Variable, here, Quoting::Quoted, arguments}}});
    }
    node.parts.push_back(read_loop_body());
    return node;
  }

  std::vector<ShellWord> read_patterns() {
    std::vector<ShellWord> patterns;
    words_.take("(");
    for (words_.skip_blanks(); !words_.take(")"); words_.skip_blanks()) {
      if (words_.take("|")) continue;
      patterns.push_back(words_.read_word());
      if (is_empty(patterns.back().span)) throw LostTrack();
    }
    return patterns;
  }

  ShellNode read_case() {
    ShellNode node{ShellNode::Kind::Case};
    words_.skip_blanks();
    node.command.words.push_back(words_.read_word());
    skip_line_ends();
    take_keyword("in");
    for (skip_line_ends(); !words_.is_at_end() && !take_keyword("esac"); skip_line_ends()) {
      node.patterns.push_back(read_patterns());
      node.parts.push_back(read_list());
      if (!words_.take(";;&") && !words_.take(";;")) words_.take(";&");
    }
    return node;
  }

  bool take_empty_brackets() {
    const std::size_t start = words_.at;
    words_.skip_blanks();
    if (words_.take("(")) {
      words_.skip_blanks();
      if (words_.take(")")) return true;
    }
    words_.at = start;
    return false;
  }

  ShellNode read_function(Span name) {
    const WordReader::Level level(words_);
    ShellNode node{ShellNode::Kind::Function};
    node.name = slice(words_.text, name);
    skip_line_ends();
    node.parts.push_back(list_of(read_command()));
    return node;
  }

  std::optional<ShellNode> read_compound() {
    if (words_.take("((")) return read_arithmetic();
    if (take_keyword("if")) return read_if();
    if (take_keyword("for") || take_keyword("select")) return read_for();
    if (take_keyword("while") || take_keyword("until")) return read_loop(read_list());
    if (take_keyword("case")) return read_case();
    if (take_keyword("function")) {
      words_.skip_blanks();
      const Span name = words_.read_word().span;
      take_empty_brackets();
      return read_function(name);
    }
    ShellNode node{ShellNode::Kind::Subshell};
    if (words_.take("(")) {
      node.parts.push_back(read_until_bracket());
      return node;
    }
    if (!take_keyword("{")) return std::nullopt;
    node.kind = ShellNode::Kind::Group;
    node.parts.push_back(read_list());
    take_keyword("}");
    return node;
  }

  ShellNode read_command() {
    // The keyword 'time' may stand before a compound command too.
    const std::size_t start = words_.at;
    const bool is_timed = take_keyword("time");
    words_.skip_blanks();
    if (std::optional<ShellNode> node = read_compound()) {
      for (words_.skip_blanks(); commands_.take_redirection(node->command);) words_.skip_blanks();
      return std::move(*node);
    }
    if (is_timed) words_.at = start;
    words_.skip_blanks();
    if (is_at_closer()) return {};
    ShellNode node{ShellNode::Kind::Simple, commands_.read_command()};
    if (node.command.words.size() == 1 && take_empty_brackets()) {
      return read_function(node.command.words.front().span);
    }
    script_.commands.push_back(node.command.span);
    return node;
  }

  ShellScript script_;
  WordReader words_;
  CommandReader commands_{words_};
};

}  // namespace

bool is_declaration(std::string_view program) {
  return is_one_of(program, {"export", "declare", "typeset", "local", "readonly"});
}

ShellScript parse_shell(std::string_view text) { return ShellParser(text).run(); }

}  // namespace countercheck
