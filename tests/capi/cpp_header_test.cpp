#include <catch2/catch.hpp>
#include <countercheck/countercheck.hpp>

using namespace countercheck;

TEST_CASE("a report is a range of diagnostics, and outlives its context") {
  const Report report = Context(Options().architecture("gfx942"))
                            .check_files({SOURCE_FOLDER "/examples/mistakes.yaml"});
  std::vector<std::string_view> rules;
  for (const Diagnostic& found : report) rules.push_back(found.rule());
  CHECK(rules == std::vector<std::string_view>{"unknown-counter", "invalid-event"});
  CHECK(report[0].architectures() == std::vector<std::string_view>{"gfx942"});
  CHECK(report[1].place().line == 15);
  CHECK(std::string(report[1].fix().value().edits.at(0)->text) == "226");
  CHECK(!report.accepted_text());
}

TEST_CASE("checked definitions can be derived and evaluated") {
  const Report report =
      Context(Options().gpu("MI300A"))
          .check_definitions(
              "rocprofiler-sdk:\n  counters-schema-version: 1\n  counters:\n  - {name: TOP, "
              "description: d, "
              "definitions: [{architectures: [gfx942], expression: '2*reduce(GRBM_COUNT,max)'}]}\n",
              "a.yaml");
  const Counter counter = Context(report).counter("TOP");
  CHECK(Context(report).check_text("pmc: TOP\n", "a.txt").empty());
  CHECK(Context().check_definitions(report.accepted_text().value(), "a").accepted_text() ==
        report.accepted_text());
  CHECK(counter.events().at(0).shape.value_count == 6);
  CHECK(counter.slots().at(0).block == "GRBM");
  Evaluator evaluate(counter);
  CHECK(evaluate({{1, 2, 9, 4, 5, 6}}) == std::vector<double>{18});
  CHECK_THROWS_WITH(evaluate({{1, 2}}), Catch::Contains("as many as its shape"));
}

TEST_CASE("lists, plans, event names and results") {
  const Context context(Options().gpu("MI300X"));
  CHECK(context.check_text("pmc: NOPE\n", "a.txt").has_errors());
  CHECK(context.list_counters("TCC_HIT*") == std::vector<std::string>{"TCC_HIT", "TCC_HIT_sum"});
  CHECK(context.plan({"FETCH_SIZE", "WRITE_SIZE"}).passes.at(1).slots.at(0).limit == 4);
  CHECK(context.resolve_event("SQ_WAVES:device=1").qualifiers.at(0).second == 1);
  const Report results =
      context.evaluate({{SOURCE_FOLDER "/tests/samples/mi300x-7.0_results.json"}, {"waves"}});
  CHECK(results.kernels().at(0)->values[0] == 4368);
}

TEST_CASE("a failure has the library's status and reason") {
  CHECK_THROWS_WITH(Context(Options().gpu("MI300Z")), Catch::Contains("unknown GPU 'MI300Z'"));
  CHECK_THROWS_MATCHES(Options().severity("nope", COUNTERCHECK_SEVERITY_OFF), Exception,
                       Catch::Predicate<Exception>([](const Exception& one) {
                         return one.status() == COUNTERCHECK_NOT_FOUND;
                       }));
}
