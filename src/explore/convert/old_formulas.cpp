#include "explore/convert/old_formulas.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/expression/lexer.hpp"

namespace countercheck {
namespace {

class Translator {
 public:
  Translator(std::string_view text, const TranslationContext& context)
      : text_(text), context_(context) {
    for (Token token = next_token(text, 0); token.kind != TokenKind::End;
         token = next_token(text, token.span.end)) {
      tokens_.push_back(token);
    }
  }

  Translation run() {
    while (at_ < tokens_.size()) {
      result_.formula += tokens_[at_].kind == TokenKind::Name ? name() : std::string(take(1));
    }
    return result_;
  }

 private:
  std::string_view word(std::size_t ahead) const {
    return at_ + ahead < tokens_.size() ? slice(text_, tokens_[at_ + ahead].span) : "";
  }

  // The first of `count` tokens, which are all passed over.
  std::string_view take(std::size_t count) {
    const auto first = word(0);
    at_ += count;
    return first;
  }

  std::optional<Shape> shape_of_counter(std::string_view name) const {
    const Block* block = find_block(context_.hardware, context_.block_of(name));
    return block != nullptr ? shape_of(*block, context_.hardware, context_.gpu) : std::nullopt;
  }

  bool reads_clock() const { return contains(text_, "GRBM_"); }

  std::string name() {
    if (is_one_of(word(0), {"sum", "avr", "min", "max"}) && word(1) == "(" && word(3) == "," &&
        word(5) == ")") {
      return call();
    }
    if (word(1) == "[" && parse_decimal(word(2)) && word(3) == "]") return instance();
    const auto name = take(1);
    if (!context_.defines(name)) {
      if (name == "MAX_WAVE_SIZE") return "wave_front_size";
      if (name == "SIMD_NUM") return "simd_count";
      if (name == "CU_NUM") return "(simd_count/simd_per_cu)";
      if (name == "SE_NUM") return "(array_count/simd_arrays_per_engine)";
      if (name == "XCC_NUM") {
        // Beside a clock it made up for the sum over the XCCs, where we take the maximum.
        const bool counts = has_several_xccs(context_.gpu) && !reads_clock();
        return counts ? "reduce(GRBM_COUNT*0+1,sum)" : "1";
      }
    }
    const auto block = context_.block_of(name);
    const auto shape = shape_of_counter(name);
    if (block.empty() || (shape && shape->records == 1)) return std::string(name);
    // Each XCC's GRBM counts the same stretch of time.
    return fmt::format("reduce({},{})", name, block == "GRBM" ? "max" : "sum");
  }

  std::string call() {
    const auto counter = word(2);
    const auto count = parse_decimal(word(4));
    const auto shape = shape_of_counter(counter);
    if (shape && count && *count < (*shape)[Dimension::Instance]) {
      result_.caveat = fmt::format("it took only the first {} instances of {}, and now takes all",
                                   *count, truncated(counter));
    }
    return fmt::format("reduce({},{})", counter, take(6));
  }

  std::string instance() {
    const std::uint64_t index = *parse_decimal(word(2));
    const auto counter = take(4);
    return formula_for_instance(counter, shape_of_counter(counter).value_or(Shape{{}, 0}), index);
  }

  std::string_view text_;
  const TranslationContext& context_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  Translation result_;
};

}  // namespace

Translation translate_formula(std::string_view formula, const TranslationContext& context) {
  return Translator(formula, context).run();
}

Dialect dialect_of(std::string_view formula) {
  Dialect dialect = Dialect::Either;
  std::string_view name;
  for (Token token = next_token(formula, 0); token.kind != TokenKind::End;
       token = next_token(formula, token.span.end)) {
    const auto word = slice(formula, token.span);
    if (word == "(" && is_one_of(name, {"reduce", "select", "accumulate"})) return Dialect::Current;
    const bool is_call = word == "(" && is_one_of(name, {"sum", "avr", "min", "max"});
    if (is_call || (word == "[" && !name.empty())) dialect = Dialect::Older;
    name = token.kind == TokenKind::Name ? word : "";
  }
  return dialect;
}

}  // namespace countercheck
