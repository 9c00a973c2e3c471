#include "base/files.hpp"
#include "base/source.hpp"
#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

namespace {

std::string changed(const std::string& from, const std::string& to) {
  std::string text = formula_file("1");
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace

TEST_CASE("malformed YAML is reported at its cause") {
  CHECK(findings(changed("d\n", "\"d\n")) == "yaml-syntax<\">");
  CHECK(findings(changed("d\n", "Unit: cycles\n")) == "yaml-syntax<:>");
  CHECK(findings(changed("d\n", "'it's'\n")) == "yaml-syntax<'>");
  CHECK(findings(changed("[gfx942]", "[gfx942")) == "yaml-syntax<[>");
  CHECK(findings(changed("  - name", "\t- name")) == "yaml-syntax<\t>");
  CHECK(findings(changed("name: T", "name:T")) == "yaml-syntax<:>");
  CHECK(findings(formula_file("*nope")) == "yaml-syntax<*nope>");
  const std::string two_quotes = changed("d\n", "\"d\n") + derived("U", "\"2\"");
  CHECK(diagnose(two_quotes).at(0).span.begin == two_quotes.find('"'));
}

TEST_CASE("texts on which yaml-cpp loops get one answer") {
  for (const char* text : {",\n", "[a],", "{a: 1},", "!|\n? "}) {
    CHECK(diagnose(text).at(0).rule == Rule::YamlSyntax);
  }
}

TEST_CASE("encodings and limits") {
  CHECK(findings("a: \xE9\n") == "bad-encoding<\xE9>");
  CHECK(findings("\xEF\xBB\xBF" + formula_file("1")).empty());
  CHECK(findings(std::string(65, '[') + std::string(65, ']')) == "limit-exceeded<>");
  CHECK(findings("a: &a [*a]") == "limit-exceeded<*a>");
  CHECK(findings(std::string(max_input_bytes + 1, ' ')) == "limit-exceeded<>");
  CHECK(findings(formula_file(std::string(256, '(') + "1" + std::string(256, ')'))).empty());
  CHECK(findings(formula_file(std::string(257, '(') + "1")) == "limit-exceeded<(>");
}

TEST_CASE("what the profiler's parser ignores") {
  CHECK(findings(formula_file("1") + "---\n" + formula_file("2")) == "extra-document<--->");
  CHECK(findings(formula_file("1") + "---\nnote: x\n") == "warning extra-document<--->");
  CHECK(findings("---\n" + formula_file("1") + "---\n").empty());
  CHECK(findings(formula_file("1") + formula_file("2")) == "repeated-key<rocprofiler-sdk>");
  CHECK(findings(file_of(counter("T", "block: SQ; <<: {event: 226}"))) == "merge-key<<<>");
  CHECK(findings(formula_file("1; unit: x")) == "unknown-key<unit>");
  CHECK(findings("gpus: &gpus [gfx942]\n" + changed("[gfx942]", "*gpus")).empty());
}

TEST_CASE("a misspelt key is one finding, and what it holds is still checked") {
  CHECK(findings(changed("rocprofiler-", "rocprofiler_")) == "missing-root<rocprofiler_sdk>");
  CHECK(findings(changed("counters", "counter")) == "missing-counters<counter>");
  CHECK(findings(changed("name", "Name")) == "missing-name<Name>");
  CHECK(findings(changed("description", "desc")) == "missing-description<desc>");
  CHECK(findings(changed("definitions", "definition")) == "missing-definitions<definition>");
  CHECK(findings(changed("architectures", "archs")) == "empty-architectures<archs>");
  CHECK(findings(changed("expression: 1", "expr: NOPE")) ==
        "missing-event-or-expression<expr>; unknown-counter<NOPE>");
  CHECK(findings(file_of(counter("T", "block: SQ; evnt: 226"))) == "block-without-event<evnt>");
}

TEST_CASE("wrong indentation is one finding") {
  CHECK(findings(changed("      expression", "    expression")) ==
        "missing-event-or-expression<expression>");
  CHECK(findings(changed("      expression", "    - expression")) ==
        "missing-event-or-expression<architectures>");
  CHECK(findings(changed("  counters", "counters")) == "missing-counters<counters>");
}

TEST_CASE("missing, empty and mistyped parts") {
  CHECK(findings("") == "missing-root<>");
  CHECK(findings(derived("T", "1")) == "missing-root<name>");
  CHECK(findings(file_of("")) == "missing-counters<counters>");
  CHECK(findings(formula_file("1") + "  counters-schema-version: 2") ==
        "unknown-schema-version<2>");
  CHECK(findings(changed("T", "''")) == "missing-name<''>");
  CHECK(findings(changed(" d\n", "\n")) == "missing-description<description>");
  CHECK(findings(changed("[gfx942]", "[ ]")) == "empty-architectures<[ ]>");
  CHECK(findings(changed("[gfx942]", "gfx942")) == "wrong-type<gfx942>");
  CHECK(findings(formula_file("[a]")) == "wrong-type<[a]>");
  CHECK(findings(formula_file("1") + "  -\n") == "wrong-type<->");
  CHECK(findings(formula_file("")) == "missing-event-or-expression<expression>");
  CHECK(findings(file_of(counter("T", "event: 226"))) == "event-without-block<event>");
  CHECK(findings(formula_file("1; block: SQ; event: 226")) == "expression-with-event<block>");
  CHECK(findings(file_of("  - {name: T, description: d, definitions: [{architectures: [gfx942], "
                         "expression: reduce(SQ_WAVES,sum)}]}")) ==
        "expression-syntax<reduce(SQ_WAVES>");
}

TEST_CASE("an event's message says what the profiler reads") {
  const auto reported = [](const std::string& event) {
    return wording(file_of(counter("T", "block: SQ; event: " + event)));
  };
  CHECK(reported("0xE2") ==
        "event '0xE2' is not a decimal number of 64 bits: the profiler counts event 0\nwrite 226");
  CHECK(reported("1e2").find("counts event 1\n") != std::string::npos);
  CHECK(reported("abc").find("aborts") != std::string::npos);
  CHECK(reported("18446744073709551616").find("aborts") != std::string::npos);
  CHECK(findings(file_of(counter("T", "block: SQ; event: -1"))) == "invalid-event<-1>");
  CHECK(findings(file_of(counter("T", "block: SQ; event: 0226"))).empty());
}

TEST_CASE("each release reads one format") {
  const std::string old = "T:\n  architectures:\n    gfx90a/gfx942:\n      expression: 1\n";
  CHECK(findings(old) == "wrong-format<T>");
  CHECK(findings(old, "rocm=6.4").empty());
  CHECK(findings(old, "rocm=6.3") == "wrong-format<T>");
  CHECK(findings("---\n" + old, "rocm=6.4") == "wrong-format<--->");
  CHECK(findings(formula_file("1"), "rocm=6.4") == "wrong-format<rocprofiler-sdk>");
  CHECK(findings("<gfx9>\n<metric name=A expr=1></metric>") == "wrong-format<<metric>");
}

TEST_CASE("positions are exact in every style of scalar") {
  for (const char* scalar :
       {"2*NOPE", "'2*NOPE'", R"("2\x2a\t\u0033*NOPE")", "\"2*\\\n        NOPE\"", "&a !t 2*NOPE",
        "2 *\n        3*NOPE", ">- # NOPE\n        2*\n        NOPE", "|-\n        2*NOPE"}) {
    for (const char* line_end : {"\n", "\r\n", "\r"}) {
      std::string text = "\xEF\xBB\xBF";
      for (const char c : "# é😀\n" + formula_file(scalar)) {
        text += c == '\n' ? line_end : std::string(1, c);
      }
      INFO(text);
      CHECK(findings(text) == "unknown-counter<NOPE>");
      CHECK(diagnose(text).at(0).span.begin == text.rfind("NOPE"));
    }
  }
  const Source source = make_source("", "\xEF\xBB\xBFé😀x\r\ny");
  CHECK(position_of(source, 9).column == 3);
  CHECK(position_of(source, 12).line == 2);
}

TEST_CASE("the search for a cause is not misled by text and comments") {
  CHECK(findings(changed(" d\n", " |\n      Unit: \"a\" b\n      event:4\n") + "\t- x\n") ==
        "yaml-syntax<\t>");
  const std::string comment = changed("[gfx942]", "[gfx942 # see [1");
  CHECK(diagnose(comment).at(0).span.begin == comment.find('['));
  CHECK(diagnose("a: {b: reduce(X,sum,[DIMENSION_XCC])}").at(0).help ==
        "put the whole value in quotes");
}

TEST_CASE("slips that swallow a counter") {
  std::string second = derived("U", "2");
  CHECK(findings(changed(" d\n", " 'd\n") + second.replace(second.find("d\n"), 1, "waves'")) ==
        "yaml-syntax<'>");
  CHECK(findings(formula_file("1") + derived("U", "2").replace(2, 1, " ") + derived("V", "U*2")) ==
        "repeated-key<name>");
  CHECK(wording(changed("expression: ", "expression:\u00a0")).find("U+00A0") != std::string::npos);
}
