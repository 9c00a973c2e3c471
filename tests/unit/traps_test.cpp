#include "model/definitions/document.hpp"
#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

namespace {

// '@' stands for "DIMENSION_".
std::string spelt(std::string text) {
  for (auto at = text.find('@'); at != std::string::npos; at = text.find('@')) {
    text.replace(at, 1, "DIMENSION_");
  }
  return text;
}

std::string rules_in(const std::string& formula, const std::string& options = "gpu=MI300X") {
  std::string rules;
  for (const Diagnostic& found : diagnose(formula_file(spelt(formula)), options)) {
    if (!rules.empty()) rules += ' ';
    if (found.severity != info(found.rule).severity) rules.append(name_of(found.severity)) += ':';
    rules += info(found.rule).id;
  }
  return rules;
}

std::string help_for(const std::string& formula) {
  return diagnose(formula_file(spelt(formula)), "gpu=MI300X").at(0).help;
}

std::string event(const std::string& block, const std::string& number,
                  const std::string& architecture = "gfx942") {
  return findings(file_of(counter("T", "block: " + block + "; event: " + number, architecture)));
}

}  // namespace

TEST_CASE("numbers are rewritten exactly") {
  CHECK(help_for("CU_NUM*0.5") == "write CU_NUM/2");
  CHECK(help_for("CU_NUM * 2.5") == "write CU_NUM * 5 / 2");
  CHECK(help_for("CU_NUM/0.25") == "write CU_NUM*4");
  CHECK(help_for("CU_NUM/1e3") == "write CU_NUM/1000");
  CHECK(help_for("0.1*CU_NUM") == "write (1/10)*CU_NUM");
  CHECK(help_for("CU_NUM/1e12") == "write CU_NUM/(1000*1000000000)");
  CHECK(help_for("CU_NUM/4294967297") == "write CU_NUM/(4*1000000000+294967297)");
  CHECK(wording(formula_file("2147483648")).find("read as -2147483648") != std::string::npos);
  CHECK(rules_in("1e999") == "truncated-number");
  CHECK(rules_in("2147483647*2.0").empty());
  CHECK(rules_in("CU_NUM/(2-2)") == "division-by-zero");
  CHECK(findings(file_of(derived("T", "1/Z") + derived("Z", "0*CU_NUM"))) == "division-by-zero<Z>");
  CHECK(rules_in("CU_NUM/num_xcc") == "zero-constant");
}

TEST_CASE("a rewrite keeps the meaning") {
  CHECK(help_for("reduce(1/SQ_WAVES,max)") ==
        "to keep each instance's value, write reduce((SQ_WAVES*0+1)/SQ_WAVES,max)");
  CHECK(help_for("TCC_HIT[17]") ==
        spelt("on MI300X, write select(TCC_HIT,[@XCC=[1],@INSTANCE=[1]])"));
  CHECK(help_for("select(TCC_HIT,[@XCC=[5],@INSTANCE=[16]])") == "use an index below 16");
}

TEST_CASE("operands pair up as in the profiler") {
  CHECK(findings(formula_file("2*(1-TCC_HIT)")) == "swapped-operands<1-TCC_HIT>");
  CHECK(rules_in("1+TCC_HIT-1").empty());
  CHECK(findings(file_of(derived("T", "1/GRBM_COUNT", "gfx90a"))).empty());
  CHECK(rules_in("1/GRBM_COUNT", "gpu=MI300X:CPX").empty());
  CHECK(rules_in("TCC_BUSY+TCA_BUSY") == "dimension-mismatch");
  CHECK(rules_in("reduce(select(TCA_BUSY,[@XCC=[0]])*SQ_WAVES,sum)") == "dimension-mismatch");
  CHECK(rules_in("select(TA_TA_BUSY,[@INSTANCE=[0]])+SQ_BUSY_CYCLES") == "dimension-mismatch");
  CHECK(rules_in("reduce(select(TA_TA_BUSY,[@INSTANCE=[0]])+SQ_BUSY_CYCLES,sum)").empty());
  CHECK(rules_in("reduce(TCC_HIT,sum,[@INSTANCE])*GRBM_COUNT") == "reordered-records");
  CHECK(rules_in("reduce(TCC_HIT,sum,[@XCC])*reduce(TCC_MISS,sum,[@XCC])") == "fragile-pairing");
}

TEST_CASE("select") {
  CHECK(rules_in("select(TCC_HIT,[@INSTANCE=[16]])") == "index-out-of-range");
  CHECK(rules_in("select(TCC_HIT,[@INSTANCE=[64]])", "rocm=7.0") == "index-out-of-range");
  CHECK(rules_in("select(TCC_HIT,[@WGP=[0]])") == "absent-dimension");
  CHECK(rules_in("select(TCC_HIT,[@XCC=[1.9]])") == "truncated-number");
  CHECK(rules_in("select(TCC_HIT,[@XCC=[0:3]])") == "invalid-select");
  CHECK(rules_in("select(TCC_HIT,[@XCC=[1],@XCC=[2]])") == "invalid-select");
  CHECK(rules_in("reduce(select(TCC_HIT,[@XCC=[0,1]]),sum)") == "index-list");
  CHECK(rules_in("reduce(select(TCC_HIT,[@XCC=[0,1]]),sum)", "rocm=7.0") == "warning:index-list");
}

TEST_CASE("sizes are judged on the GPUs of the target") {
  CHECK(rules_in("select(TCC_HIT,[@XCC=[7]])", "") == "depends-on-gpu");
  CHECK(rules_in("select(TCC_HIT,[@XCC=[7]])", "gpu=mi300a") == "index-out-of-range");
  CHECK(rules_in("select(TCC_HIT,[@XCC=[8]])", "") == "index-out-of-range");
  CHECK(findings(file_of(derived("T", spelt("select(TCC_HIT,[@XCC=[9]])"), "gfx940"))).empty());
  CHECK(findings(file_of(derived("T", "1/TCC_HIT", "gfx940"))) == "swapped-operands<1/TCC_HIT>");
  CHECK(findings(file_of(derived("T", "1/SQ_WAVES", "gfx9"))).empty());
  CHECK(
      findings(file_of(derived("T", "1") + derived("U", "0.5", "gfx90a")), "arch=gfx942").empty());
}

TEST_CASE("suspect formulas") {
  CHECK(rules_in("100*TCC_HIT/TCC_REQ") == "unreduced-ratio");
  CHECK(rules_in("TCC_HIT/reduce(TCC_REQ,sum)").empty());
  CHECK(findings(file_of(derived("R", "TCC_HIT/TCC_REQ") + derived("T", "reduce(R,avr)"))).empty());
  CHECK(rules_in("reduce(2*GRBM_COUNT,sum)") == "summed-clock");
  CHECK(rules_in("reduce(GRBM_COUNT,sum)", "gpu=MI300X:CPX").empty());
  CHECK(rules_in("reduce(SQ_ACCUM_PREV,sum)") == "accum-prev");
  CHECK(findings(formula_file("1") + std::string(max_extra_file_bytes, '#')) == "file-too-large<>");
}

TEST_CASE("aliases") {
  const auto alias_of = [](const std::string& formula) {
    return findings(
        file_of(derived("T", "(U)") + derived("U", spelt(formula)) + derived("V", "T")));
  };
  for (const char* broken : {"42", "SQ_WAVES", "select(TCC_HIT,[@XCC=[1]])",
                             "reduce(TCC_HIT,sum,[@XCC])", "accumulate(SQ_WAVES,LOW_RES)"}) {
    CHECK(alias_of(broken) == "broken-alias<U>");
  }
  for (const char* sound : {"1+1", "reduce(TCC_HIT,sum)", "reduce(TCC_HIT,sum,[@XCC,@INSTANCE])"}) {
    CHECK(alias_of(sound).empty());
  }
  CHECK(rules_in("2*accumulate(SQ_WAVES_sum,NONE)") == "invalid-accumulate");
}

TEST_CASE("names") {
  CHECK(findings(file_of(counter("select", "block: SQ; event: 226"))) == "invalid-name<select>");
  CHECK(findings(file_of(derived("a.b", "1"))) == "unusable-name<a.b>");
  CHECK(findings(file_of(derived("TCC_HIT[0]", "1"))).empty());
  CHECK(findings(file_of(derived("a-b", "1") + derived("T", "a-b*2"))) ==
        "unusable-name<a-b>; unknown-counter<a-b>");
}

TEST_CASE("blocks and events") {
  CHECK(event("GL2C", "1") == "unknown-block<GL2C>");
  CHECK(event("NEW", "1", "gfx1250") == "unknown-block<NEW>");
  CHECK(event("SQ", "516") == "event-too-wide<516>");
  CHECK(event("GDS", "1") == "event-too-wide<1>");
  CHECK(event("SQ", "8589934596").empty());
  CHECK(event("TCC", "8589934596") == "event-too-wide<8589934596>");
  CHECK(event("SQ", "400") == "unknown-event<400>");
  CHECK(event("TCC", "258", "gfx906").empty());
  CHECK(event("SQ", "4") == "shared-event<4>");
}

TEST_CASE("what one pass can hold") {
  CHECK(wording(formula_file("FETCH_SIZE+WRITE_SIZE")).find("5 slots of TCC, which has 4") !=
        std::string::npos);
  CHECK(findings(file_of(derived("T", "FETCH_SIZE+WRITE_SIZE") + derived("U", "2*T"))) ==
        "too-many-events<FETCH_SIZE+WRITE_SIZE>");
  CHECK(rules_in("MeanOccupancyPerCU/MeanOccupancyPerActiveCU") == "mixed-accumulation");
  CHECK(findings(file_of(counter("U", "block: SQ; event: 4") + derived("T", "U+SQ_WAVES"))) ==
        "shared-event<4>; error shared-event<U+SQ_WAVES>");
  CHECK(findings(file_of(derived("T", "accumulate(SQ_WAVES,LOW_RES)", "gfx1201"))) ==
        "invalid-accumulate<LOW_RES>");
}
