#include "base/yaml/yaml_edits.hpp"

#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

namespace {

// Whether the edit was parsed without the whole text. If so, the trees must be the same.
bool takes_the_short_way(const std::string& before, const std::string& after) {
  Diagnostics faults;
  const Source old_source = make_source("a.yaml", before);
  const YamlDocument old_tree = parse_yaml(old_source, faults);
  const Source source = make_source("a.yaml", after);
  const auto edited = parse_edited_yaml(source, {old_source, old_tree});
  if (!edited) return false;
  INFO(before << "\nbecame\n" << after);
  const YamlDocument whole = parse_yaml(source, faults);
  REQUIRE(faults.empty());
  REQUIRE(!whole.second_document);
  REQUIRE(edited->nodes.size() == whole.nodes.size());
  REQUIRE(described(*edited->root) == described(*whole.root));
  return true;
}

std::string file_with(const std::string& middle) {
  std::string counters;
  for (const char* name : {"A", "B", "C", "D", "E", "F", "G", "H", "I"}) {
    counters += derived(name, *name == 'E' ? middle : "SQ_WAVES");
  }
  return file_of(counters);
}

std::string random_file(Dice& dice) {
  const std::string indent = dice.pick({"", "  "});
  const std::string end = dice.pick({"\n", "\n", "\r\n", "\r"});
  const std::vector<std::string> values = {"a",
                                           "'b'",
                                           "\"c\"",
                                           "[d, e]",
                                           "{f: g}",
                                           "",
                                           "~",
                                           "h # why",
                                           "|",
                                           ">+",
                                           "|\n      i\n",
                                           "j\n      k",
                                           "\n    -\n    - l: m",
                                           "é"};
  std::string text = dice.pick({"", "\xEF\xBB\xBF", "---\n"}) + "list:" + end;
  for (int item = 0; item < 9; ++item) {
    text.append(indent).append("- name: ").append(dice.pick(values)).append(end);
    text.append(dice.pick({"", "", end, "# note" + end}));
    text.append(indent).append("  key: ").append(dice.pick(values)).append(end);
  }
  return text + dice.pick({"", "last: 1", "other:\n- a: 1\n"});
}

}  // namespace

TEST_CASE("a keystroke in one counter does not parse the others") {
  CHECK(takes_the_short_way(file_with("1"), file_with("1+2")));
  CHECK(takes_the_short_way(file_with("1"), file_with("1")));
  CHECK(takes_the_short_way(file_with("1"), file_with("1") + derived("J", "2")));
  CHECK(takes_the_short_way(file_with("1"), "# A note.\n" + file_with("1")));
}

TEST_CASE("an edit that reaches other counters has the whole text parsed") {
  for (const char* middle : {"'1", "[1", "&a 1", "*a", "!!str 1", "1\n---", "1\x01\xFF"}) {
    INFO(middle);
    CHECK_FALSE(takes_the_short_way(file_with("1"), file_with(middle)));
  }
  CHECK_FALSE(takes_the_short_way(file_with("&a 1"), file_with("1")));
}

TEST_CASE("any edit gives the tree of a whole parse") {
  const std::vector<std::string> pieces = {
      "",   "x", " ", "  ", "\n", "\r", "\t", "-", "- ",  ":", ": ",       "? ",     "#",       "'",
      "\"", "[", "]", "{",  "}",  ",",  "|",  ">", "&a ", "!", "\n- a: 1", "\nb:\n", "\nb: |\n"};
  Dice dice(17);
  int short_ways = 0;
  constexpr int edits = 2000;
  for (int round = 0; round < edits / 10; ++round) {
    std::string text = random_file(dice);
    for (int edit = 0; edit < 10; ++edit) {
      std::string next = text;
      next.replace(dice.below(text.size() + 1), dice.below(3) == 0 ? dice.below(40) : 0,
                   dice.pick(pieces));
      if (!takes_the_short_way(text, next)) continue;
      ++short_ways;
      text = next;
    }
  }
  CHECK(short_ways > edits / 4);
}
