#include "lsp/changes.hpp"

#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

namespace {

std::string random_text(Dice& dice, std::size_t parts, const std::vector<std::string>& choices) {
  std::string text;
  for (; parts > 0; --parts) text += dice.pick(choices);
  return text;
}

}  // namespace

TEST_CASE("the edits of one message give what they give one by one") {
  const std::vector<std::string> short_lines = {"a", "é", "😀", "\xEF\xBB\xBF", "\r", "\n", "\r\n"};
  const std::vector<std::string> one_line = {"a", "é", "😀"};
  Dice dice(3);
  for (int round = 0; round < 40; ++round) {
    const auto& choices = round % 4 == 0 ? one_line : short_lines;
    const std::string before = random_text(dice, dice.below(4000), choices);
    std::string expected = before;
    Json changes = Json::array();
    for (int edit = 0; edit < 200; ++edit) {
      const Source source = make_source({}, expected);
      const std::uint32_t line = dice.below(source.line_starts.size() + 1);
      const std::uint32_t column = dice.below(round % 4 == 0 ? 5000 : 4);
      const bool is_large = dice.below(20) == 0;
      const Json range = {{"start", {{"line", line}, {"character", column}}},
                          {"end",
                           {{"line", line + (round % 4 == 0 ? 0 : dice.below(is_large ? 700 : 2))},
                            {"character", dice.below(column + 4)}}}};
      const std::string text = random_text(dice, dice.below(is_large ? 1500 : 3), choices);
      const Span span = span_in(source, range);
      expected.replace(span.begin, span.end - span.begin, text);
      changes.push_back({{"range", range}, {"text", text}});
    }
    REQUIRE(with_changes(before, changes) == expected);
  }
}
