// Every rewrite is applied and evaluated. Seeded, so a failure repeats.
#include <fmt/format.h>

#include <cmath>
#include <map>
#include <numeric>

#include "base/text.hpp"
#include "model/evaluate/bindings.hpp"
#include "testing.hpp"

namespace {

using namespace countercheck;
using namespace countercheck::testing;

using Values = std::vector<double>;

struct Machine {
  std::string gpu;
  std::string architecture;
  std::vector<std::string> events;  // The first has a "_sum".
  std::string busy;
};

const char* const clock_name = "GRBM_GUI_ACTIVE";

std::string random_formula(Dice& dice, const Machine& machine, std::uint32_t depth) {
  if (depth == 0) {
    return dice.pick({dice.pick(machine.events), dice.pick(machine.events), machine.busy,
                      clock_name, machine.events[0] + "_sum", dice.pick({"1", "100", "CU_NUM"})});
  }
  std::string left = random_formula(dice, machine, depth - 1);
  const std::uint32_t kind = dice.below(12);
  if (kind == 0) return "reduce(" + left + "," + dice.pick({"sum", "max", "avr"}) + ")";
  if (kind == 1) return "reduce(" + left + ",sum,[DIMENSION_INSTANCE])";
  if (kind == 2) return "select(" + left + ",[DIMENSION_INSTANCE=[0]])";
  left += dice.pick({"+", "-", "*", "/", "/"});
  left += random_formula(dice, machine, dice.below(depth));
  return kind < 8 ? left : "(" + left + ")";
}

// The plain meaning, if the formula has one. Each counter has the same values in every call.
std::optional<Values> evaluated(const std::string& formula, const Machine& machine,
                                bool are_instances_equal) {
  const ResolvedQuery query = query_of(formula, "gpu=" + machine.gpu);
  try {
    Program program = compile(*query.symbol, bindings_for(*query.context));
    std::vector<Values> arrays;
    std::vector<const double*> inputs;
    for (const ProgramInput& input : program.inputs) {
      const std::string_view name = input.event.counter->name;
      Dice dice(std::accumulate(name.begin(), name.end(), 0U));
      Values& array = arrays.emplace_back(input.shape.records, 1 + dice.below(997));
      for (double& value : array) value += are_instances_equal ? 0 : dice.below(100);
      inputs.push_back(array.data());
    }
    const double* result = run(program, inputs.data(), program.memory.data());
    return Values(result, result + program.result.count);
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool is_close(double a, double b) { return std::abs(a - b) <= 1e-9 * std::max(std::abs(a), 1.0); }

std::string replaced(std::string text, const std::string& old, const std::string& fresh) {
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size())) {
    text.replace(at, old.size(), fresh);
  }
  return text;
}

// A ratio keeps its value, and a count becomes the total. Operands that do not pair up have no
// value to keep: there, events must become totals, and busy cycles stay shares of the clock.
void check_pooled(const std::string& before, double after, const Machine& machine) {
  const std::string total = machine.events[0] + "_sum";
  const std::string of_instances = replaced(before, total, machine.events[0]);
  const auto each = evaluated(of_instances, machine, true);
  const bool keeps = each && (is_close(after, each->front()) ||
                              is_close(after, each->front() * static_cast<double>(each->size())));
  if (keeps || contains(before, "select") || contains(before, "reduce")) return;
  std::string totals =
      replaced(of_instances, clock_name, std::string("reduce(") + clock_name + ",min)");
  for (const std::string& event : machine.events) {
    totals = replaced(totals, event, fmt::format("reduce({},sum)", event));
  }
  const bool is_share = contains(before, clock_name);
  const std::string busy = "reduce(" + machine.busy + (is_share ? ",min)" : ",sum)");
  CHECK((!each || contains(before, total)));
  CHECK(is_close(after, evaluated(replaced(totals, machine.busy, busy), machine, true)->front()));
}

std::string rewrite_of(const std::string& formula, const std::string& options = "gpu=MI300X") {
  const Diagnostics found = diagnose(formula_file(formula), options);
  REQUIRE_FALSE(found.empty());
  return found.front().fix ? found.front().fix->edits.front().text : "none";
}

TEST_CASE("a rewrite is whole, leaves no error, and keeps the meaning or pools soundly") {
  const Machine machines[] = {
      {"MI300X", "gfx942", {"TCC_HIT", "TCC_MISS", "SQ_INSTS_LDS"}, "TA_TA_BUSY"},
      {"MI300A", "gfx942", {"TCC_HIT", "TCC_MISS", "SQ_INSTS_LDS"}, "GRBM_TA_BUSY"},
      {"MI210", "gfx90a", {"TCC_HIT", "TCC_MISS", "SQ_INSTS_LDS"}, "TCC_BUSY"},
      {"RX9070XT", "gfx1201", {"GL2C_HIT", "GL2C_MISS", "SQ_INSTS_LDS"}, "TA_TA_BUSY"}};
  Dice dice(13);
  std::map<std::string, int> tried;
  for (std::uint32_t i = 0; i < 4000; ++i) {
    const Machine& machine = machines[i % std::size(machines)];
    const std::string before = random_formula(dice, machine, 1 + i / 4 % 3);
    const std::string options = "gpu=" + machine.gpu;
    const std::string file = file_of(derived("T", before, machine.architecture));
    for (const Diagnostic& found : diagnose(file, options)) {
      if (!found.fix || found.rule >= Rule::MixedUnits) continue;
      const Edit& edit = found.fix->edits.front();
      const std::string fixed =
          std::string(file).replace(edit.span.begin, edit.span.end - edit.span.begin, edit.text);
      INFO(machine.gpu << ": " << before << " becomes " << edit.text);
      REQUIRE(contains(found.help, edit.text));
      REQUIRE_FALSE(has_errors(diagnose(fixed, options)));
      const bool is_pooled = contains(found.help, "pooled");
      const Values after = evaluated(edit.text, machine, is_pooled).value();
      if (found.rule == Rule::SummedClock) {
        ++tried["clock"];
        CHECK(replaced(fixed, "max", "sum") == replaced(file, "max", "sum"));
      } else if (contains(found.help, "the whole GPU")) {
        CHECK(after.size() == 1);
      } else if (is_pooled) {
        ++tried["pooled"];
        REQUIRE(after.size() == 1);
        const bool unwraps = found.rule == Rule::SummedRatios;
        check_pooled(unwraps ? replaced(before, ",sum)", ",avr)") : before, after.front(), machine);
      } else {
        ++tried["exact"];
        const Values plain = evaluated(before, machine, false).value();
        CHECK(std::equal(after.begin(), after.end(), plain.begin(), plain.end(), is_close));
      }
    }
  }
  CHECK(tried["pooled"] > 400);
  CHECK(tried["exact"] > 200);
  CHECK(tried["clock"] > 0);
}

TEST_CASE("a clock, a busy count and an event count each reduce in their own way") {
  CHECK(rewrite_of("100*TA_TA_BUSY/GRBM_GUI_ACTIVE") ==
        "100*reduce(TA_TA_BUSY,avr)/reduce(GRBM_GUI_ACTIVE,max)");
  CHECK(rewrite_of("SQ_WAVES/GRBM_GUI_ACTIVE") ==
        "reduce(SQ_WAVES,sum)/reduce(GRBM_GUI_ACTIVE,max)");
  CHECK(rewrite_of("SQ_WAVES/TCC_CYCLE") == "reduce(SQ_WAVES,sum)/reduce(TCC_CYCLE,max)");
  CHECK(rewrite_of("TCC_HIT_sum/1024+TCC_MISS/1024") ==
        "TCC_HIT_sum/1024+reduce(TCC_MISS,sum)/1024");
  CHECK(rewrite_of("TA_TA_BUSY/TCC_BUSY") == "reduce(TA_TA_BUSY,avr)/reduce(TCC_BUSY,avr)");
  CHECK(rewrite_of("reduce(TCC_HIT/TCC_REQ,sum)") == "reduce(TCC_HIT,sum)/reduce(TCC_REQ,sum)");
}

TEST_CASE("where the intent is not plain, nothing is pooled") {
  CHECK(rewrite_of("100*SQ_VALU_MFMA_BUSY_CYCLES/GRBM_GUI_ACTIVE") == "none");
  CHECK(rewrite_of("100*TA_TA_BUSY/GRBM_GUI_ACTIVE/7") == "none");
  CHECK(rewrite_of("100*TA_TA_BUSY/GRBM_GUI_ACTIVE/304", "gpu=MI308X") == "none");
  CHECK(rewrite_of("reduce(GRBM_GUI_ACTIVE,sum)-reduce(GRBM_TA_BUSY,sum)") == "none");
  CHECK(rewrite_of("reduce(TCC_HIT/TCC_REQ,sum)/2") == "none");
  CHECK(rewrite_of("reduce(GRBM_COUNT,sum)/8", "gpu=MI300A") == "none");
  CHECK(rewrite_of("TCC_HIT_sum-TCC_HIT") == "TCC_HIT*(0-1)+TCC_HIT_sum");
  CHECK(rewrite_of("TCC_REQ_sum/128-TCC_HIT") == "TCC_HIT*(0-1)+TCC_REQ_sum/128");
  const std::string used =
      file_of(derived("A", "1-TCC_MISS/TCC_REQ") + derived("B", "reduce(A,max)"));
  CHECK(diagnose(used, "gpu=MI300X").front().fix->edits.front().text == "TCC_MISS/TCC_REQ*(0-1)+1");
}

TEST_CASE("a rewrite parses wherever the old formula stood") {
  CHECK(rewrite_of("\"1\\t-\\tTCC_MISS/TCC_REQ\"") ==
        "1 - reduce(TCC_MISS,sum)/reduce(TCC_REQ,sum)");
  const std::string flow = file_of(
      "  - {name: T, description: d, definitions: [{architectures: [gfx942], expression: "
      "TCC_HIT/TCC_REQ}]}\n");
  CHECK(diagnose(flow).front().fix->edits.front().text ==
        "\"reduce(TCC_HIT,sum)/reduce(TCC_REQ,sum)\"");
  CHECK(rewrite_of("TA_TA_BUSY[3]*2") ==
        "reduce(select(TA_TA_BUSY,[DIMENSION_XCC=[0],DIMENSION_INSTANCE=[3]]),sum)*2");
}

TEST_CASE("sums that cancel, or are plainly meant, get no warning") {
  for (const char* formula :
       {"reduce(GRBM_TA_BUSY,sum)/reduce(GRBM_COUNT,sum)", "reduce(GRBM_COUNT,sum)/8",
        "(reduce(GRBM_COUNT,sum)-reduce(GRBM_GUI_ACTIVE,sum))/reduce(GRBM_COUNT,sum)",
        "reduce(GRBM_COUNT,sum)/reduce(GRBM_COUNT*0+1,sum)",
        "8*SQ_WAVES_sum/reduce(GRBM_COUNT,sum)", "reduce(TCC_HIT/TCC_REQ,sum)/128",
        "reduce(TCC_HIT/TCC_REQ/128,sum)", "reduce(TCC_REQ*64/TCC_CYCLE,sum)",
        "100*TCC_BUSY_sum/(reduce(GRBM_COUNT,sum)*16)",
        "100*TA_TA_BUSY_sum/reduce(GRBM_COUNT,sum)/38",
        "reduce(GRBM_COUNT,sum)/reduce(GRBM_COUNT,max)", "reduce(TCC_HIT/TCC_HIT,sum)",
        "reduce(TCC_HIT/TCC_REQ*TCC_MISS,sum)", "reduce(TCC_HIT-TCC_HIT_sum/128,max)",
        "reduce((TCC_HIT*0+TCC_REQ_sum)/TCC_HIT,max)"}) {
    INFO(formula);
    CHECK(findings(formula_file(formula), "gpu=MI300X").empty());
  }
  for (const char* formula : {"SQ_WAVES_sum/reduce(GRBM_COUNT,sum)", "8*reduce(GRBM_COUNT,sum)",
                              "reduce(GRBM_COUNT,sum)/6"}) {
    CHECK(findings(formula_file(formula), "gpu=MI300X") == "summed-clock<reduce(GRBM_COUNT,sum)>");
  }
}

}  // namespace
