#include "base/yaml/early_limits.hpp"

#include "testing.hpp"

using namespace countercheck;

namespace {

std::string repeated(const std::string& piece, std::size_t times) {
  std::string text;
  for (std::size_t i = 0; i < times; ++i) text += piece;
  return text;
}

std::string limit_of(const std::string& text) {
  const auto limit = find_limit_early(text);
  return limit ? limit->message : "";
}

}  // namespace

TEST_CASE("a bracketed node that yaml-cpp would queue whole is refused before the parse") {
  const std::string items = repeated("a,", 500'001);
  for (const char* start :
       {"[", "\xEF\xBB\xBF{", "- [", "a:\n  [", "a: [[", "[']', # ]\n", "[it's,"}) {
    INFO(start);
    CHECK(limit_of(start + items) == too_many_tokens().message);
  }
  CHECK(limit_of("[" + repeated("a,", 499'999) + "]").empty());
  CHECK(limit_of("a: [" + items + "]").empty());
  CHECK(limit_of("a: [" + repeated("[a,b],", 300'000) + "]").empty());
}

TEST_CASE("nodes and expressions are measured before the parse, in any style") {
  const std::string too_many = "the YAML has over 2 million nodes";
  CHECK(limit_of("a: &b [" + repeated("a,\n", 2'000'001)) == too_many);
  CHECK(limit_of(repeated("- name: a\n  x: [b]\n", 340'000)) == too_many);
  CHECK(limit_of(repeated("- name: a\n  x: [b]\n", 333'000)).empty());
  CHECK(limit_of(repeated("- - - - a\n", 500'001)) == too_many);
  CHECK(limit_of(repeated("- a - b\n", 1'000'001)).empty());
  const std::string sum = repeated("1+", 1'000'001);
  for (const char* start :
       {"expression:\n  ", "- expression: >\n    ", "{expression: ", "{\"expression\":\""}) {
    INFO(start);
    CHECK(limit_of(start + sum) == "the expression is longer than 100,000 characters");
  }
  CHECK(limit_of("{expression: 1, description: " + sum).empty());
}

TEST_CASE("a bracket in a text opens no node") {
  const std::string rest = repeated("b: 1\n", 500'001);
  for (const char* start :
       {"a: x\n [\n", "a: &a |\n [\n", "a:\n- |\n [\n", "a:\n 'x\n ['\n", "# [\n", "a: ['[']\n"}) {
    INFO(start);
    CHECK(limit_of(start + rest).empty());
  }
}
