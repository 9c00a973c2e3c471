#include "testing.hpp"

using namespace countercheck::testing;

namespace {

std::string in(const std::string& formula) { return findings(formula_file('"' + formula + '"')); }

}  // namespace

TEST_CASE("the whole grammar is accepted") {
  for (const char* formula :
       {"1+2*3-4/5", "((010))", "2.0*5e0", "reduce ( SQ_WAVES ,\\tsum )", "CU_NUM*1 // a ^ b",
        "reduce(TCC_HIT,max,[DIMENSION_XCC,DIMENSION_INSTANCE])",
        "select(TCC_HIT,[ DIMENSION_XCC = [ 3 ], DIMENSION_INSTANCE=[0]])",
        "reduce(accumulate(SQ_LEVEL_WAVES, HIGH_RES),avr)"}) {
    CHECK(in(formula).empty());
  }
}

TEST_CASE("syntax errors point at the token") {
  CHECK(in("-1") == "expression-syntax<->");
  CHECK(in("2*") == "expression-syntax<*>");
  CHECK(in("2^2") == "expression-syntax<^>");
  CHECK(in("2×2") == "expression-syntax<×>");
  CHECK(in("2*1,000") == "expression-syntax<1,000>");
  CHECK(in("(1+2") == "expression-syntax<(>");
  CHECK(in("1+2)*3") == "expression-syntax<)>");
  CHECK(in("sum(TCC_HIT,16)") == "expression-syntax<sum>");
  CHECK(in("reduce(TCC_HIT)") == "expression-syntax<)>");
  CHECK(in("reduce(TCC_HIT,select)") == "expression-syntax<select>");
  CHECK(in("select(TCC_HIT,[DIMENSION_XCC=[0, 1]])") == "expression-syntax<,>");
  CHECK(in("accumulate(SQ_WAVES+1,NONE)") == "expression-syntax<+>");
  CHECK(in("NOPE+(1") == "unknown-counter<NOPE>; expression-syntax<(>");
}

TEST_CASE("text that the profiler drops") {
  CHECK(in("2 CU_NUM+1") == "dropped-text<CU_NUM+1>");
  CHECK(in("0x10") == "dropped-text<x10>");
  CHECK(in("SQ WAVES") == "dropped-text<WAVES>");
  CHECK(in("TCC_HIT[0]+1") == "ignored-index<TCC_HIT[0]>");
  CHECK(in("1\\n+NOPE") == "line-break<+>; unknown-counter<NOPE>");
  CHECK(in("1\\n") == "trailing-line-break<1>");
  CHECK(in("CU_NUM//2") == "accidental-comment<//>");
}

TEST_CASE("the words of reduce, select and accumulate") {
  CHECK(in("reduce(TCC_HIT,avg)") == "unknown-reduction<avg>");
  CHECK(in("reduce(TCC_HIT,sum,[XCC])") == "unknown-dimension<XCC>");
  CHECK(in("reduce(TCC_HIT,sum,[DIMENSION_NONE])") == "unknown-dimension<DIMENSION_NONE>");
  CHECK(in("accumulate(SQ_WAVES,MID_RES)") == "unknown-accumulate-mode<MID_RES>");
  CHECK(in("accumulate(TCC_HIT,LOW_RES)") == "invalid-accumulate<TCC_HIT>");
  CHECK(in("accumulate(TCC_HIT,NONE)").empty());
}
