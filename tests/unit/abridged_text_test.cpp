#include "base/yaml/abridged_text.hpp"

#include "base/files.hpp"
#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

namespace {

std::string outcome_of(const std::string& text, ParsedText which) {
  Diagnostics faults;
  const YamlDocument yaml = parse_yaml(make_source("a.yaml", text), faults, which);
  std::string outcome = yaml.root != nullptr ? described(*yaml.root) : "";
  if (yaml.second_document) outcome += std::to_string(yaml.second_document->begin);
  for (const Diagnostic& fault : faults) {
    outcome += std::to_string(fault.span.begin) + fault.message;
  }
  return outcome;
}

void require_same_outcome(const std::string& text) {
  INFO(text);
  REQUIRE(outcome_of(text, ParsedText::Abridged) == outcome_of(text, ParsedText::Whole));
}

}  // namespace

TEST_CASE("only the ends of scalars are cut") {
  CHECK(abridge("a: 'Bytes read, in all.'\r\nb:\n- gfx942  \n").text ==
        "a: 'Bytes r\xFF'\r\nb:\n- g\xFF  \n");
  CHECK(abridge("a: [']',\n first, second").text == "a: [']',\n first, s\xFF");
  for (const char* kept : {"a: null", "a: &anchor", "a: *anchor", "a: [gfx942]", "a: | # a remark",
                           "%TAG ! prefix", "a: \"\\U\n abcdef\"", "- longer: 1"}) {
    CHECK(abridge(kept).text == kept);
  }
}

TEST_CASE("any text gives the same tree or fault when it is abridged") {
  const std::vector<std::string> words = {" several words",  " gfx942", " null",    " n'est",
                                          " größe é",        " 2*A-B",  " a &b",    " 1 ... 2",
                                          " of --- !b | %c", " x > y",  " one, two"};
  const std::vector<std::string> marks = {
      " ",     "\n",    "\n",    "\n ",    "\n  ",  "\r\n",       "\r",  "\t",   "-",
      "\n-",   ":",     "\nk:",  " k:",    "?",     " #",         "'",   " '",   "\"",
      " \"",   "\\",    "\\x",   "\\U",    " [",    "]",          " {",  "}",    ",",
      " |",    " >+",   " |2",   " &a",    " *a",   " !",         " !<", "\x04", "\n%",
      "\n---", "\n...", "\n k:", "\n  k:", "\n - ", "\n%YAML 1.2"};
  Dice dice(5);
  int abridged = 0;
  constexpr int texts = 20'000;
  for (int round = 0; round < texts; ++round) {
    std::string text =
        dice.pick({"", "k:", "-", "k: '", "k: \"", "k: [", "\xEF\xBB\xBF", "\xEF\xBB\xBF%YAML"});
    for (auto left = dice.below(12); left > 0; --left) {
      text += dice.pick(dice.below(5) < 2 ? words : marks);
    }
    require_same_outcome(text);
    abridged += abridge(text).cuts.empty() ? 0 : 1;
  }
  CHECK(abridged > texts / 4);
}

TEST_CASE("a release's table gives the same tree when it is abridged", "[.reference]") {
  const std::string text = read_file(SHARED_FOLDER "/tables/rocm-7.0/counter_defs.yaml");
  CHECK(abridge(text).text.size() < text.size() * 3 / 4);
  require_same_outcome(text);
}
