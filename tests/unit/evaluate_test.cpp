#include <numeric>

#include "check/accepted_text.hpp"
#include "check/query.hpp"
#include "model/evaluate/bindings.hpp"
#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

namespace {

using Values = std::vector<double>;

// Every event's records count 0, 1, 2, …
Values evaluate(const std::string& formula, const std::string& options = "gpu=MI308X rocm=7.0") {
  const ResolvedQuery subject = query_of(formula, options);
  Program program = compile(*subject.symbol, bindings_for(*subject.context));
  Values ramp(1000);
  std::iota(ramp.begin(), ramp.end(), 0);
  const std::vector<const double*> inputs(program.inputs.size(), ramp.data());
  run(program, inputs.data(), program.memory.data());  // A second run must not see the first.
  const double* result = run(program, inputs.data(), program.memory.data());
  return {result, result + program.result.count};
}

}  // namespace

TEST_CASE("records are row-major") {
  CHECK(evaluate("select(SQ_WAVES,[DIMENSION_SHADER_ENGINE=[1]])") == Values{1, 5, 9, 13});
  CHECK(evaluate("reduce(SQ_WAVES,avr,[DIMENSION_XCC])") == Values{6, 7, 8, 9});
  CHECK(evaluate("reduce(select(SQ_WAVES,[DIMENSION_XCC=[0,3]]),sum,[DIMENSION_INSTANCE])") ==
        Values{12, 14, 16, 18});
}

TEST_CASE("a counter that is used twice keeps its value") {
  CHECK(evaluate("(SQ_WAVES_sum+1)*2+SQ_WAVES_sum+CU_NUM") == Values{121 * 2 + 120 + 80});
  CHECK(evaluate("GRBM_COUNT/GRBM_COUNT") == Values{0, 1, 1, 1});
}

TEST_CASE("records without known coordinates can only be reduced as a whole") {
  const std::string options = "gpu=RX9070XT rocm=7.0";
  CHECK(evaluate("reduce(TA_TA_BUSY,max)", options) == Values{63});
  CHECK_THROWS(evaluate("select(TA_TA_BUSY,[DIMENSION_INSTANCE=[0]])", options));
}

TEST_CASE("the accepted text has the first of each definition, whatever its text") {
  const std::string odd = R"("a: \"b\"\n#é")";
  const std::string text =
      file_of(derived(odd, "1") + derived("null_", "2", "gfx942, gfx90a") +
              derived("null_", "3", "gfx90a, gfx950") + derived("SQ_WAVES", "4"));
  const auto accepted = read_document("", accepted_text(*read_document("", text), Target{}));
  REQUIRE(accepted->diagnostics.empty());
  REQUIRE(accepted->counters.size() == 2);
  CHECK(accepted->counters[0].name.value == "a: \"b\"\n#é");
  const Definition& later = accepted->counters[1].definitions.at(1);
  CHECK(later.expression.value == "3");
  REQUIRE(later.architectures.size() == 1);
  CHECK(later.architectures[0].value == "gfx950");
  CHECK(accepted_text(*read_document("", formula_file("1 # kept")), Target{}) ==
        formula_file("1 # kept"));
}
