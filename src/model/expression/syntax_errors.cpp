#include "model/expression/syntax_errors.hpp"

#include "base/format.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace countercheck {
namespace {

constexpr const char* only_arithmetic = "the only operators are + - * /";

Token next_meaningful_token(std::string_view text, std::size_t offset) {
  Token token = next_token(text, offset);
  while (token.kind == TokenKind::LineFeed || token.kind == TokenKind::Comment) {
    token = next_token(text, token.span.end);
  }
  return token;
}

std::string help_for_character(std::string_view character) {
  if (character == "#") return "a comment starts with '//'";
  if (character == "^") return "there is no power operator: write X*X";
  if (character == "\"" || character == "'") return "write names without quotes";
  if (character == ".") return "a name holds only letters, digits and '_'";
  if (character == no_break_space) return "this is a no-break space: type a plain one";
  if (character.size() > 1) return "retype it in ASCII; " + std::string(only_arithmetic);
  return only_arithmetic;
}

void report_illegal(Expression& expression, Span span) {
  const auto character = slice(expression.text, span);
  const auto code = static_cast<unsigned>(decode_utf8(character, 0).code);
  const std::string shown = code < 0x80 ? "" : fmt::format(" (U+{:04X})", code);
  add(expression.faults, Rule::ExpressionSyntax, span,
      code == 0 ? "a NUL character ends the expression"
                : fmt::format("{}{} cannot stand in an expression", quote(character), shown),
      help_for_character(character))
      .consequence = code == 0 ? "the profiler drops the rest" : profiler_aborts;
}

// "max(1,X)" or "min(X,Y)", and not "max(X)" or the older rocprof's "max(X,16)".
bool compares_two_values(std::string_view text, Span name) {
  int depth = 0;
  for (Token token = next_token(text, name.end); token.kind != TokenKind::End;
       token = next_token(text, token.span.end)) {
    const auto word = slice(text, token.span);
    if (word == "(") ++depth;
    if (word == ")" && --depth == 0) return false;
    if (depth != 1 || !contains(word, ",")) continue;
    return parse_decimal(slice(text, next_token(text, token.span.end).span)).value_or(0) <= 1;
  }
  return false;
}

void report_call(Expression& expression, Span name) {
  const auto word = slice(expression.text, name);
  Diagnostic& fault = add(expression.faults, Rule::ExpressionSyntax, name,
                          quote(word) + " is no function that a formula can use");
  if (const auto suggestion = nearest(word, {"reduce", "select", "accumulate"});
      !suggestion.empty()) {
    fault.help = did_you_mean(suggestion);
    fault.fix = guessed_fix(name, suggestion);
  } else if (is_one_of(lower_case(word), {"min", "max"}) &&
             compares_two_values(expression.text, name)) {
    fault.help =
        "there is no way to pick one of two values; a divisor needs no guard, since a division by "
        "zero gives 0";
  } else if (is_one_of(lower_case(word), {"sum", "min", "max", "avr", "avg"})) {
    fault.help = fmt::format("write reduce(X,{}) to combine the instances of X",
                             lower_case(word) == "avg" ? "avr" : lower_case(word));
  } else {
    fault.help = "the functions are reduce, select and accumulate; to multiply, write '*'";
  }
}

// "TCC_HIT[0]", as rocprof v1 and rocprofiler-compute write one instance. Text that follows a whole
// expression is dropped, and only anywhere else does the profiler abort (counters/parser/parser.y:
// top; counters/evaluate_ast.cpp: load_asts).
bool report_index(Expression& expression, Token name, Token bracket, Reach reach) {
  const std::string_view text = expression.text;
  const Token index = next_token(text, bracket.span.end);
  const Token close = next_token(text, index.span.end);
  if (index.kind != TokenKind::Number || slice(text, close.span) != "]") return false;
  const Span whole{name.span.begin, close.span.end};
  const std::string counter = truncated(slice(text, name.span));
  const bool aborts = reach == Reach::Profiler;
  const std::string written = quote(slice(text, whole));
  Diagnostic& fault = add(
      expression.faults, Rule::IgnoredIndex, whole,
      aborts ? written + " is no way to pick an instance" : written + " means all of " + counter,
      fmt::format("write select({},[DIMENSION=[index]]) with a dimension that it has", counter));
  fault.consequence = aborts ? profiler_aborts : "the profiler drops the index and all after it";
  fault.reach = reach;
  return true;
}

// The habits of other languages, which read the same wherever they stand.
bool report_habit(Expression& expression, Token previous, Token found, Reach reach) {
  const auto word = slice(expression.text, found.span);
  if (found.kind == TokenKind::Illegal) {
    report_illegal(expression, found.span);
    return true;
  }
  if (!is_identifier(slice(expression.text, previous.span))) return false;
  if (word == "(") {
    report_call(expression, previous.span);
    return true;
  }
  return word == "[" && report_index(expression, previous, found, reach);
}

std::string help_for_missing_operand(std::string_view before, Token found, std::string_view word) {
  if (word == "-") return "there is no unary minus: write X*(0-1), or subtract";
  if (word == "+") return "remove the '+'";
  if (word == "*" && before == "*") return "there is no power operator: write X*X";
  if (word == "*" && before == "/") return "a comment starts with '//'";
  if (found.kind == TokenKind::IndexList) return "write numbers without separators";
  return found.kind == TokenKind::End || word == ")" ? "add the missing operand" : only_arithmetic;
}

}  // namespace

void report_unexpected(Expression& expression, Token previous, Token found,
                       std::string_view expected, std::string_view help) {
  if (report_habit(expression, previous, found, Reach::Profiler)) return;
  const auto word = slice(expression.text, found.span);
  const bool ended = found.kind == TokenKind::End;
  std::string advice(help);
  if (advice.empty() && starts_with(expected, "a counter")) {
    advice = help_for_missing_operand(slice(expression.text, previous.span), found, word);
  }
  add(expression.faults, Rule::ExpressionSyntax, ended ? previous.span : found.span,
      fmt::format("expected {}, but {}", expected,
                  ended ? "the expression ends" : "found " + quote(word)),
      std::move(advice))
      .consequence = profiler_aborts;
}

void report_leftover(Expression& expression, Token previous, Token found) {
  if (report_habit(expression, previous, found, Reach::Counter)) return;
  const std::string_view text = expression.text;
  const auto word = slice(text, found.span);
  const std::string kept = quote(trim(text.substr(0, found.span.begin)));
  if (word == ")") {
    Diagnostic& fault = add(expression.faults, Rule::ExpressionSyntax, found.span,
                            "this ')' closes nothing", "remove it, or add the missing '('");
    fault.consequence = "the profiler computes only " + kept;
    fault.reach = Reach::Counter;
    return;
  }
  const auto rest = trim(text.substr(found.span.begin));
  const bool suffix = previous.kind == TokenKind::Number && found.kind != TokenKind::Symbol &&
                      previous.span.end == found.span.begin;
  add(expression.faults, Rule::DroppedText,
      make_span(found.span.begin, found.span.begin + rest.size()),
      quote(rest) + " follows a whole expression",
      suffix ? "write numbers in plain decimal digits, and '*' between a number and a name"
             : "put an operator before it; " + std::string(only_arithmetic))
      .consequence = "the profiler computes only " + kept;
}

void report_line_break(Expression& expression, Span line_feed, bool after_complete_expression) {
  const std::string_view text = expression.text;
  const auto before = trim(text.substr(0, line_feed.begin));
  const Token next = next_meaningful_token(text, line_feed.end);
  if (next.kind == TokenKind::End) {
    if (!after_complete_expression) return;
    add(expression.faults, Rule::TrailingLineBreak, next_token(text, 0).span,
        "the expression ends in a line break: the value is right, but the profiler logs a syntax "
        "error",
        "start the block with '>-'");
    return;
  }
  add(expression.faults, Rule::LineBreak, next.span,
      after_complete_expression
          ? fmt::format("a line break ends the expression: the profiler computes only {}",
                        quote(before))
          : "a line break stands before this: the profiler aborts",
      "write one line, or a '>-' block with even indentation and no blank line")
      .reach = after_complete_expression ? Reach::Counter : Reach::Profiler;
}

void check_comment(Expression& expression, Span comment) {
  const auto body = trim(slice(expression.text, comment).substr(2));
  if (body.empty() || (!is_digit(body[0]) && body[0] != '(')) return;
  const Span slashes{comment.begin, comment.begin + 2};
  add(expression.faults, Rule::AccidentalComment, slashes,
      fmt::format("'//' starts a comment, so {} is dropped", quote(body)),
      "divide with one '/', or start the comment with a word")
      .fix = guessed_fix(slashes, "/");
}

}  // namespace countercheck
