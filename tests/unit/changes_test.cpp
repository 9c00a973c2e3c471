#include "lsp/changes.hpp"

#include "testing.hpp"

using namespace countercheck;

namespace {

Json edit(unsigned line, unsigned column, unsigned end_line, unsigned end_column,
          const char* text) {
  return {{"range",
           {{"start", {{"line", line}, {"character", column}}},
            {"end", {{"line", end_line}, {"character", end_column}}}}},
          {"text", text}};
}

}  // namespace

TEST_CASE("each change of a message applies to what the one before has left") {
  const Json whole = {{"text", "x\ny"}};
  CHECK(with_changes("old", Json::array({whole})) == "x\ny");
  CHECK(with_changes("old", Json::array({edit(0, 0, 0, 1, "z"), whole, edit(1, 0, 1, 1, "z")})) ==
        "x\nz");
  CHECK(with_changes("ab", Json::array({edit(0, 1, 0, 1, "\n"), edit(1, 0, 1, 1, "c")})) == "a\nc");
}

TEST_CASE("a range counts UTF-16 units, and ends with its line or with the text") {
  CHECK(with_changes("😀é!", Json::array({edit(0, 2, 0, 3, "e")})) == "😀e!");
  CHECK(with_changes("a\r\nb\rc", Json::array({edit(0, 9, 2, 0, "-")})) == "a-c");
  CHECK(with_changes("a\n", Json::array({edit(7, 0, 8, 0, "b")})) == "a\nb");
}
