#include "check/fix/fix.hpp"

#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

namespace {

struct Rewrite {
  std::string from;
  std::string to;
  bool safe = true;
};

// Offers each rewrite wherever it can, and finds a fault of another rule in a '!'.
Diagnostics offers(const std::string& text, const std::vector<Rewrite>& rewrites) {
  Diagnostics found;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '!') add(found, Rule::ExpressionSyntax, make_span(at, at + 1), "");
    for (const Rewrite& rewrite : rewrites) {
      if (text.compare(at, rewrite.from.size(), rewrite.from) != 0) continue;
      const Span span = make_span(at, at + rewrite.from.size());
      add(found, Rule::DroppedText, span, "").fix = Fix{rewrite.safe, "", {{span, rewrite.to}}};
    }
  }
  return found;
}

Fixed rewritten(const std::string& text, const std::vector<Rewrite>& rewrites,
                FixChoice choice = FixChoice::Safe) {
  const auto check = [&](const std::string& now) { return offers(now, rewrites); };
  return apply_fixes(text, choice, {check, check});
}

}  // namespace

TEST_CASE("safe fixes are applied until none is left, unless they do harm") {
  const struct {
    const char* why;
    std::vector<Rewrite> rewrites;
    std::string text;
    std::size_t count;
  } cases[] = {
      {"neighbours", {{"a", "xx"}, {"b", ""}}, "xxcxx", 3},
      {"a guess", {{"a", "x", false}}, "abca", 0},
      {"an overlap", {{"ab", "x"}, {"bc", "y"}}, "xca", 2},
      {"a second round", {{"b", "x"}, {"xc", "y"}}, "aya", 2},
      {"a new finding", {{"a", "x"}, {"b", "!"}, {"c", "y"}}, "xbyx", 3},
  };
  for (const auto& one : cases) {
    INFO(one.why);
    const Fixed fixed = rewritten("abca", one.rewrites);
    CHECK(fixed.text == one.text);
    CHECK(fixed.count == one.count);
  }
  CHECK(rewritten("abc", {{"b", "xy"}, {"x", ""}}).origins ==
        std::vector<std::uint32_t>{0, Fixed::inserted, 2});
  // Fixes that undo each other come to an end too.
  CHECK(rewritten("a", {{"a", "b"}, {"b", "a"}}).count < 1000);
}

TEST_CASE("harmful fixes hold back no other") {
  const std::string harmful(50, 'b');
  CHECK(rewritten("a" + harmful, {{"a", "x"}, {"x", "y"}, {"b", "!"}}).text == "y" + harmful);
}

TEST_CASE("a guess is applied on request") {
  CHECK(rewritten("abca", {{"a", "x", false}}, FixChoice::AlsoUnsafe).text == "xbcx");
}

TEST_CASE("the rules' own fixes leave a sound file") {
  const auto check = [](const std::string& text) { return diagnose(text); };
  const auto fix = [&](const std::string& text) {
    return apply_fixes(text, FixChoice::Safe, {check, check});
  };
  CHECK(fix(file_of(derived("A", "SQ_WAVES_sum*0.5") + "  # Kept.\n")).text ==
        file_of(derived("A", "SQ_WAVES_sum/2") + "  # Kept.\n"));
  CHECK(fix(formula_file("SQ_WAVS_sum*2")).count == 0);
}

TEST_CASE("a unified diff has three lines of context, and counts each side's lines") {
  const struct {
    std::string text;
    Rewrite rewrite;
    std::string hunks;
  } cases[] = {
      {"1\n2\n3\n4\nx\n6\n7\n8\n9\n",
       {"x", "y"},
       "@@ -2,7 +2,7 @@\n 2\n 3\n 4\n-x\n+y\n 6\n 7\n 8\n"},
      {"x\n2\n3\n4\n5\n6\n7\n8\nx\n",
       {"x", "y\nz"},
       "@@ -1,4 +1,5 @@\n-x\n+y\n+z\n 2\n 3\n 4\n@@ -6,4 +7,5 @@\n 6\n 7\n 8\n-x\n+y\n+z\n"},
      {"1\nx\n3\nx\n", {"x\n", ""}, "@@ -1,4 +1,2 @@\n 1\n-x\n 3\n-x\n"},
      {"1\r\nx\r\n", {"x", "y"}, "@@ -1,2 +1,2 @@\n 1\r\n-x\r\n+y\r\n"},
      {"x",
       {"x", "y"},
       "@@ -1,1 +1,1 @@\n-x\n\\ No newline at end of file\n+y\n\\ No newline at end of file\n"},
  };
  for (const auto& one : cases) {
    CHECK(unified_diff("f", one.text, rewritten(one.text, {one.rewrite})) ==
          "--- f\n+++ f\n" + one.hunks);
  }
  CHECK(unified_diff("f", "x\n", rewritten("x\n", {})).empty());
  CHECK(unified_diff("a b", "x\n", rewritten("x\n", {{"x", "y"}})) ==
        "--- a b\t\n+++ a b\t\n@@ -1,1 +1,1 @@\n-x\n+y\n");
}
