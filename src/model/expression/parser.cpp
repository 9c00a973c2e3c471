#include <algorithm>

#include "base/format.hpp"
#include "model/expression/syntax_errors.hpp"

namespace countercheck {
namespace {

constexpr std::size_t max_bracket_depth = 256;

constexpr const char* reduce_form = "write reduce(X,sum) or reduce(X,sum,[DIMENSION_XCC])";
constexpr const char* select_form =
    "write select(X,[DIMENSION_XCC=[0]]); an index list has no spaces";
constexpr const char* accumulate_form =
    "write accumulate(COUNTER,HIGH_RES), with the bare name of a hardware counter";

/// Ends the parse; the finding is already among the expression's faults.
struct Abandon {};

// The open brackets are a stack of its own, so that deep nesting needs no deep recursion.
class Parser {
 public:
  explicit Parser(Expression& expression) : result_(expression), text_(expression.text) {}

  void run() {
    advance();
    levels_.emplace_back();
    do {
      read_operand();
    } while (read_after_operand());
  }

  // A name just before a fault may be half a word or a function, so it is not looked up.
  void forget_doubtful_name() {
    if (token_.kind == TokenKind::End) return;
    auto& nodes = result_.nodes;
    const auto name = std::find_if(nodes.begin(), nodes.end(), [&](const Node& node) {
      return node.kind == NodeKind::Name && node.span == previous_.span;
    });
    nodes.erase(name, nodes.end());
  }

 private:
  struct Pending {
    std::uint32_t left;
    Span symbol;
  };
  struct Level {
    std::optional<NodeKind> call;
    std::uint32_t start = 0;
    Span bracket;
    std::optional<Pending> sum;
    std::optional<Pending> product;
  };

  // A line break is a fault, but the parse goes on as if it were a space, to find the others.
  void advance() {
    previous_ = token_;
    token_ = next_token(text_, token_.span.end);
    while (token_.kind == TokenKind::LineFeed || token_.kind == TokenKind::Comment) {
      if (token_.kind == TokenKind::Comment) {
        check_comment(result_, token_.span);
      } else if (!line_break_reported_) {
        line_break_reported_ = true;
        report_line_break(result_, token_.span, levels_.size() == 1 && after_operand());
      }
      token_ = next_token(text_, token_.span.end);
    }
  }

  bool after_operand() const {
    const auto last = slice(text_, previous_.span);
    return previous_.kind == TokenKind::Number || last == ")" || is_identifier(last);
  }

  bool at(char symbol) const {
    return token_.kind == TokenKind::Symbol && text_[token_.span.begin] == symbol;
  }

  bool accept(char symbol) {
    if (!at(symbol)) return false;
    advance();
    return true;
  }

  [[noreturn]] void fail(std::string_view expected, std::string_view help) {
    report_unexpected(result_, previous_, token_, expected, help);
    throw Abandon{};
  }

  void expect(char symbol, std::string_view help) {
    if (!accept(symbol)) fail(fmt::format("'{}'", symbol), help);
  }

  Span expect_name(std::string_view what, std::string_view help) {
    if (!is_identifier(slice(text_, token_.span))) fail(what, help);
    advance();
    return previous_.span;
  }

  std::uint32_t last_node() const { return static_cast<std::uint32_t>(result_.nodes.size() - 1); }

  Node& push(NodeKind kind, Span span) {
    Node& node = result_.nodes.emplace_back();
    node.kind = kind;
    node.span = span;
    node.outer = span;
    return node;
  }

  void open(std::optional<NodeKind> call, std::uint32_t start) {
    if (levels_.size() > max_bracket_depth) {
      add(result_.faults, Rule::LimitExceeded, token_.span,
          "the expression has more than 256 levels of brackets");
      throw Abandon{};
    }
    levels_.push_back({call, start, token_.span, {}, {}});
    expect('(', call == NodeKind::Select ? select_form : reduce_form);
  }

  // Reads opening brackets up to and including the first number, name or accumulate.
  void read_operand() {
    for (;;) {
      const Span span = token_.span;
      const auto word = slice(text_, span);
      if (at('(')) {
        open(std::nullopt, span.begin);
      } else if (word == "reduce" || word == "select") {
        advance();
        open(word == "reduce" ? NodeKind::Reduce : NodeKind::Select, span.begin);
      } else if (word == "accumulate") {
        return read_accumulate();
      } else if (token_.kind == TokenKind::Number) {
        push(NodeKind::Number, span);
        return advance();
      } else if (token_.kind == TokenKind::Name) {
        Node& node = push(NodeKind::Name, span);
        node.name = span;
        return advance();
      } else {
        fail("a counter, a number or '('", "");
      }
    }
  }

  void read_accumulate() {
    const std::uint32_t start = token_.span.begin;
    levels_.emplace_back();
    advance();
    expect('(', accumulate_form);
    const Span name = expect_name("a counter's name", accumulate_form);
    expect(',', accumulate_form);
    const Span mode = expect_name("NONE, LOW_RES or HIGH_RES", accumulate_form);
    levels_.pop_back();
    expect(')', accumulate_form);
    Node& node = push(NodeKind::Accumulate, {start, previous_.span.end});
    node.name = name;
    node.word = mode;
    node.accumulation = find_accumulation(slice(text_, mode));
  }

  void apply(std::optional<Pending>& pending) {
    if (!pending) return;
    const char symbol = text_[pending->symbol.begin];
    const NodeKind kind = symbol == '+'   ? NodeKind::Add
                          : symbol == '-' ? NodeKind::Subtract
                          : symbol == '*' ? NodeKind::Multiply
                                          : NodeKind::Divide;
    const std::uint32_t right = last_node();
    Node& node =
        push(kind, {result_.nodes[pending->left].outer.begin, result_.nodes[right].outer.end});
    node.word = pending->symbol;
    node.left = pending->left;
    node.right = right;
    pending.reset();
  }

  // Reads closing brackets up to and including an operator. False at the end of the expression.
  bool read_after_operand() {
    for (;;) {
      Level& level = levels_.back();
      apply(level.product);
      if (!at('*') && !at('/')) apply(level.sum);
      if (at('*') || at('/') || at('+') || at('-')) {
        std::optional<Pending>& pending = at('*') || at('/') ? level.product : level.sum;
        pending = Pending{last_node(), token_.span};
        advance();
        return true;
      }
      if (levels_.size() > 1) {
        close();
      } else if (token_.kind == TokenKind::End) {
        return false;
      } else {
        report_leftover(result_, previous_, token_);
        throw Abandon{};
      }
    }
  }

  void close() {
    const Level level = levels_.back();
    Node call;
    call.left = last_node();
    if (level.call == NodeKind::Reduce) read_reduce_arguments(call);
    if (level.call == NodeKind::Select) read_select_arguments(call);
    if (token_.kind == TokenKind::End) {
      add(result_.faults, Rule::ExpressionSyntax, level.bracket, "this '(' is never closed",
          "add the ')'")
          .consequence = profiler_aborts;
      throw Abandon{};
    }
    if (!at(')')) fail(level.call ? "')'" : "an operator or ')'", "");
    const Span span{level.start, token_.span.end};
    if (level.call) {
      call.kind = *level.call;
      call.span = span;
      result_.nodes.push_back(std::move(call));
    }
    result_.nodes.back().outer = span;
    levels_.pop_back();
    advance();
  }

  Axis read_axis(std::string_view form) {
    const Span name = expect_name("a dimension", form);
    return {name, find_dimension(slice(text_, name)), {}};
  }

  void read_reduce_arguments(Node& node) {
    expect(',', reduce_form);
    node.word = expect_name("sum, min, max or avr", reduce_form);
    node.reduction = find_reduction(slice(text_, node.word));
    if (!accept(',')) return;
    expect('[', reduce_form);
    do {
      node.axes.push_back(read_axis(reduce_form));
    } while (accept(','));
    expect(']', reduce_form);
  }

  void read_select_arguments(Node& node) {
    expect(',', select_form);
    expect('[', select_form);
    do {
      Axis axis = read_axis(select_form);
      expect('=', select_form);
      expect('[', select_form);
      if (token_.kind != TokenKind::Number && token_.kind != TokenKind::IndexList) {
        fail("an index", select_form);
      }
      axis.indices = token_.span;
      advance();
      expect(']', select_form);
      node.axes.push_back(axis);
    } while (accept(','));
    expect(']', select_form);
  }

  Expression& result_;
  std::string_view text_;
  Token token_;
  Token previous_;
  std::vector<Level> levels_;
  bool line_break_reported_ = false;
};

}  // namespace

Expression parse_expression(std::string_view text) {
  Expression expression;
  expression.text = text;
  if (text.size() > max_expression_bytes) {
    expression.faults.push_back(expression_too_long(make_span(0, 1)));
    return expression;
  }
  Parser parser(expression);
  try {
    parser.run();
    expression.complete = true;
  } catch (const Abandon&) {
    parser.forget_doubtful_name();
  }
  expression.nodes.shrink_to_fit();
  return expression;
}

}  // namespace countercheck
