#include <algorithm>
#include <set>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "model/catalog/table.hpp"
#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

namespace {

// The textbook recurrence, in which a swap of neighbours is one edit.
std::size_t edit_distance(const std::string& a, const std::string& b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t k = 0; k <= b.size(); ++k) {
      if (i == 0 || k == 0) {
        cost[i][k] = i + k;
        continue;
      }
      const std::size_t replaced = cost[i - 1][k - 1] + (a[i - 1] == b[k - 1] ? 0 : 1);
      cost[i][k] = std::min({replaced, cost[i - 1][k] + 1, cost[i][k - 1] + 1});
      if (i > 1 && k > 1 && a[i - 1] == b[k - 2] && a[i - 2] == b[k - 1]) {
        cost[i][k] = std::min(cost[i][k], cost[i - 2][k - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

// Few letters, so that edits often undo or overlap each other.
std::string random_letter(Dice& dice) { return dice.pick({"a", "A", "b", "c", "_"}); }

std::string with_typos(std::string word, Dice& dice) {
  for (auto typos = dice.below(9); typos > 0 && word.size() > 1; --typos) {
    const std::size_t at = dice.below(word.size() - 1);
    if (dice.below(4) == 0) {
      std::swap(word[at], word[at + 1]);
    } else {
      const std::size_t removed = dice.below(2);
      word.replace(at + dice.below(2), removed, dice.below(3) == 0 ? "" : random_letter(dice));
    }
  }
  return word;
}

}  // namespace

TEST_CASE("the nearest name is the first with the least edit distance") {
  Dice dice(1);
  int without_suggestion = 0;
  for (std::size_t round = 0; round < 1280; ++round) {
    std::string word;
    while (word.size() <= round % 64) word += random_letter(dice);
    const std::vector names{with_typos(word, dice), with_typos(word, dice), with_typos(word, dice)};
    std::size_t to_beat = std::min<std::size_t>((word.size() + 1) / 4, 4) + 1;
    std::string expected;
    for (const std::string& name : names) {
      const std::size_t edits = edit_distance(lower_case(word), lower_case(name));
      if (edits >= to_beat) continue;
      to_beat = edits;
      expected = name;
    }
    INFO(word << " among " << join(names));
    REQUIRE(std::string(nearest(word, {names[0], names[1], names[2]})) == expected);
    without_suggestion += expected.empty() ? 1 : 0;
  }
  CHECK(without_suggestion > 10);
}

TEST_CASE("duplicates are warnings, unless the named release stops on them") {
  const std::string same = file_of(derived("A", "1+2") + derived("A", "1+2"));
  const std::string other = file_of(derived("A", "1") + derived("A", "2"));
  CHECK(findings(same) == "duplicate-counter<A>");
  CHECK(diagnose(same).at(0).related.at(0).span.begin == same.find('A'));
  CHECK(findings(same, "rocm=7.0") == "error duplicate-counter<A>");
  CHECK(findings(same, "rocm=10.2") == "duplicate-counter<A>");
  CHECK(findings(other) == "conflicting-duplicate<A>");
  CHECK(findings(other, "rocm=10.2") == "error conflicting-duplicate<A>");
  CHECK(findings(other + derived("B", "1", "gfx90a"), "rocm=7.0 arch=gfx90a") ==
        "conflicting-duplicate<A>");
  CHECK(findings(file_of(derived("A", "1+2") + derived("A", "1 + 2")), "rocm=10.2") ==
        "error duplicate-counter<A>");
  CHECK(findings(file_of(derived("A", "1") + derived("A", "2", "gfx90a"))).empty());
  CHECK(findings(file_of(counter("SQ_WAVES", "block: SQ; event: 4"))) ==
        "duplicate-counter<SQ_WAVES>");
  CHECK(findings(file_of(derived("simd_count", "1+"))) == "conflicting-duplicate<simd_count>");
}

TEST_CASE("an unknown name gets the nearest one and the places where it exists") {
  CHECK(wording(formula_file("TCC_EA_WRREQ_sum"), "rocm=7.0") ==
        "'TCC_EA_WRREQ_sum' does not exist on gfx942: the profiler aborts on every GPU\n"
        "'TCC_EA_WRREQ_sum' exists on gfx900, gfx906, gfx908 and gfx90a\n"
        "did you mean 'TCC_EA0_WRREQ_sum'? It counts the same here");
  CHECK(nearest("sq_wavse", {"SQ_WAVES_sum", "SQ_WAVES"}) == "SQ_WAVES");
  CHECK(nearest("NOPE", {"SQ_WAVES"}).empty());
}

TEST_CASE("one mistake gives one finding, whatever the target") {
  const std::string text =
      file_of(derived("A", "NOPE+NOPE", "gfx942, gfx90a") + derived("B", "A*2", "gfx942, gfx90a"));
  CHECK(findings(text, "arch=gfx942") == "unknown-counter<NOPE>");
  CHECK(diagnose(text).at(0).architectures == std::vector<std::string>{"gfx90a", "gfx942"});
  CHECK(findings(file_of(derived("A", "1", "") + derived("B", "A*2"))) ==
        "empty-architectures<[]>");
}

TEST_CASE("architectures") {
  CHECK(findings(file_of(derived("A", "1", "gfx924"))) == "unknown-architecture<gfx924>");
  CHECK(findings(file_of(derived("A", "SQ_WAVES_sum/CU_NUM", "MI300X"))) ==
        "error unknown-architecture<MI300X>");
  CHECK(diagnose(file_of(derived("A", "1", "gfx90a/gfx942"))).at(0).help ==
        "list them one by one: [gfx90a, gfx942]");
  CHECK(findings(file_of(derived("A", "SQ_WAVES_sum", "gfx1151")), "rocm=7.0") ==
        "error unknown-architecture<gfx1151>");
  CHECK(findings(file_of(derived("A", "SQ_WAVES_sum", "gfx9"))).empty());
  CHECK(findings(file_of(derived("A", "1", "gfx9")), "arch=gfx942") == "nothing-for-target<gfx9>");
}

TEST_CASE("a cycle is printed whole, from its first member") {
  const std::string text =
      file_of(derived("U", "C") + derived("A", "B+1") + derived("B", "C+A") + derived("C", "A*2"));
  CHECK(findings(text) == "cyclic-definition<B>");
  CHECK(wording(text).find("(A -> B -> C -> A)") != std::string::npos);
}

TEST_CASE("a whole table replaces the built-in one") {
  CHECK(findings(formula_file("SQ_WAVES"), "standalone") == "unknown-counter<SQ_WAVES>");
  std::string counters;
  const Table table(latest_release());
  for (const TableRow* row : table.rows_for("gfx942")) {
    counters += derived(std::string(row->name), "1");
  }
  CHECK(findings(file_of(counters)) == "whole-table<rocprofiler-sdk>");
}

TEST_CASE("advice does not depend on the order of architectures") {
  CHECK(diagnose(file_of(derived("A", "TCC_EA_WRREQ_sum*1", "gfx1100, gfx942"))).at(0).help ==
        "add a separate definition for gfx942: did you mean 'TCC_EA0_WRREQ_sum'? It counts the "
        "same here");
  CHECK(findings(file_of(derived("A", "CU_NUM*1", "gfx924") + derived("B", "A*2"))) ==
        "error unknown-architecture<gfx924>");
  CHECK(wording(file_of(derived("A", "1", "&a gfx924") + derived("B", "CU_NUM*1", "*a")))
            .find("aborts") != std::string::npos);
}
