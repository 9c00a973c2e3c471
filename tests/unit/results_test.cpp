// Reading the profiler's CSV, and computing counters from the sums in it.
#include <cmath>

#include "base/csv.hpp"
#include "base/text.hpp"
#include "model/evaluate/sums.hpp"
#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

namespace {

struct Sum {
  const char* counter;
  double value;
  std::uint32_t pass = 0;
};

struct Solution {
  std::optional<double> value;
  bool mixes_passes = false;
  std::string obstacle{};
};

std::string text_of(const Obstacle& obstacle) {
  std::string text = obstacle.unknown_constant + std::string(obstacle.part);
  for (const auto& [name, mode] : obstacle.missing) {
    text += (mode == Accumulation::None ? "-" : "-accumulated ") + name;
  }
  for (const auto name : obstacle.counters_for_part) text.append(" = ").append(name);
  return text;
}

Solution solve(const std::string& formula, const std::vector<Sum>& sums) {
  const Target target = target_of("gpu=MI300X rocm=7.0");
  const Source source = make_source("formula", formula);
  ArchitectureContext context(target, "gfx942");
  std::vector<Recorded> recorded;
  for (const Sum& sum : sums) {
    const Symbol* counter = context.scope.resolve(sum.counter);
    REQUIRE(counter != nullptr);
    recorded.push_back({counter, static_cast<std::uint32_t>(recorded.size()), sum.pass});
  }
  const Symbol& symbol = context.scope.add_formula(source);
  REQUIRE(symbol.resolved);
  SumSolver solver(context, recorded);
  const auto recipe = solver.solve(symbol);
  if (!recipe) return {std::nullopt, false, text_of(solver.find_obstacle(symbol))};
  std::vector<double> scratch;
  std::vector<Series> series;
  series.reserve(sums.size());
  for (const Sum& sum : sums) series.push_back({sum.counter, sum.pass, {sum.value}});
  return {value_of(*recipe, series, 0, scratch), recipe->mixes_passes};
}

// The columns Name and Value as "name=value;" for each row, or the error after the file's path.
std::string read_csv(const std::string& text) {
  const TemporaryFolder folder;
  const std::string path = folder.write("a.csv", text);
  std::string rows;
  try {
    CsvReader reader(path, plain_bytes(path), {"Name"});
    const std::size_t name = reader.column("Name");
    const std::size_t value = reader.column("Value");
    while (reader.next()) {
      rows.append(reader[name]).append("=").append(reader[value]);
      rows += reader.row_is_terminated() ? ";" : "";
    }
  } catch (const Error& error) {
    const std::string message = error.what();
    return message.substr(message.find(path) + path.size());
  }
  return rows;
}

}  // namespace

TEST_CASE("sums pass through addition and scaling") {
  const std::vector<Sum> sums{{"TCC_HIT_sum", 30}, {"TCC_MISS", 10}, {"GPU_UTIL", 50}};
  const std::pair<const char*, double> cases[] = {
      {"TCC_HIT", 30},
      {"TCC_MISS_sum", 10},
      {"TCC_HIT-TCC_MISS", 20},
      {"2*TCC_HIT+TCC_MISS/4", 62.5},
      {"TCC_MISS*0.5", 5},
      {"TCC_MISS*simd_count", 12160},
      {"TCC_HIT/TCC_MISS_sum", 3},
      {"reduce(TCC_HIT,sum)/reduce(TCC_HIT+TCC_MISS,sum)", 0.75},
      {"reduce(TCC_MISS,sum,[DIMENSION_XCC])", 10},
      {"reduce(TCC_HIT_sum,max)+1", 31},
      {"GPU_UTIL/100", 0.5},
      {"reduce(TCC_MISS,avr)", 10.0 / 128},
      {"reduce(TCC_MISS,avr,[DIMENSION_XCC])", 10.0 / 8},
      {"1/(TCC_HIT_sum-30)", 0},  // As in the profiler.
  };
  for (const auto& [formula, value] : cases) {
    INFO(formula);
    CHECK(solve(formula, sums).value.value_or(-1) == value);
  }
}

TEST_CASE("what does not follow from sums is refused, with the part at fault") {
  const std::vector<Sum> sums{
      {"TCC_HIT", 30}, {"TCC_MISS", 10}, {"SQ_WAVES", 1}, {"TA_TA_BUSY", 1}};
  const std::pair<const char*, const char*> cases[] = {
      {"reduce(TCC_HIT/TCC_MISS,sum)", "TCC_HIT/TCC_MISS"},
      {"TCC_HIT*TCC_MISS", "TCC_HIT*TCC_MISS"},
      {"TCC_HIT+1", "TCC_HIT+1"},
      {"1/TCC_HIT", "1/TCC_HIT"},
      {"select(TCC_HIT,[DIMENSION_XCC=[0]])", "select(TCC_HIT,[DIMENSION_XCC=[0]])"},
      {"2*reduce(TA_TA_BUSY, max)", "reduce(TA_TA_BUSY, max) = TA_BUSY_max"},
      {"TCC_READ+TCC_HIT+TCC_WRITE", "-TCC_READ-TCC_WRITE"},
      {"accumulate(SQ_WAVES,HIGH_RES)", "-accumulated SQ_WAVES"},
      {"TCC_READ_sum+reduce(TCC_HIT,min)", "-TCC_READ"},
      {"TCC_HIT_sum*location_id", "location_id"},
  };
  for (const auto& [formula, obstacle] : cases) {
    INFO(formula);
    CHECK(solve(formula, sums).obstacle == obstacle);
  }
}

TEST_CASE("a recipe takes its inputs from one pass if it can") {
  const Solution mixed = solve("TCC_HIT+TCC_MISS", {{"TCC_HIT", 1, 0}, {"TCC_MISS", 20, 1}});
  CHECK(mixed.value.value() == 21);
  CHECK(mixed.mixes_passes);
  const Solution whole =
      solve("TCC_HIT+TCC_MISS", {{"TCC_HIT", 1, 0}, {"TCC_MISS", 20, 1}, {"TCC_HIT", 2, 1}});
  CHECK(whole.value.value() == 22);
  CHECK(!whole.mixes_passes);
}

TEST_CASE("a value is not a number if an input or a step is not finite") {
  CHECK(std::isnan(solve("1/TCC_HIT_sum", {{"TCC_HIT", INFINITY}}).value.value()));
  CHECK(std::isnan(solve("1/(TCC_HIT_sum*10)", {{"TCC_HIT", 1e308}}).value.value()));
}

TEST_CASE("CSV is read as the profiler or a spreadsheet wrote it, and a fault names its line") {
  const std::pair<std::string, const char*> cases[] = {
      {"Name,Value\na,1\nb,2", "a=1;b=2"},
      {"\xEF\xBB\xBF\"VALUE\";\"name\"\r\n1,5;a\r\n", "a=1,5;"},
      {"Name\tValue\ra\t1\rb\t2\r", "a=1;b=2;"},
      {"Names and values\n\nName,Value\n\n,\n a , 1 ,,\n", "a=1;"},
      {"Name,Value\n\"f<a, \"\"b\"\">\nc\",1\n", "f<a, \"b\">\nc=1;"},
      {"Name,Value\n\"a\nb\",1\nc,2,3\n", ":4: the row has 3 fields, but the header has 2"},
      {"Name,Value\na", ":2: the row has 1 field, but the header has 2: the file was cut off"},
      {"Name,Value\n\"a,1\n", ":2: the file ends inside a quoted field: it was cut off"},
      {"Name,Other\n", ":1: there is no column Value"},
      {"Name,Value,value\n", ":1: there are two columns called Value"},
      {"Kernel_Name,Value\n", "' has no header row with a column Name"},
      {"", "' is empty"},
      {{'N', '\0', 'a', '\0'}, "' is binary or UTF-16: save it as CSV in UTF-8"},
  };
  for (const auto& [text, expected] : cases) {
    INFO(text);
    CHECK(read_csv(text) == expected);
  }
}

TEST_CASE("CSV rows may straddle the reader's buffer, or outgrow it") {
  std::string text = "Name,Value\n";
  std::string expected;
  for (std::size_t row = 0; row < 30'000; ++row) {
    const std::string name = "k,\n" + std::string(row == 20'000 ? 300'000 : 1 + row % 7, 'x');
    text.append("\"").append(name).append("\",").append(std::to_string(row)).append("\r\n");
    expected.append(name).append("=").append(std::to_string(row)).append(";");
  }
  CHECK((read_csv(text) == expected));  // The brackets keep a failure from printing both.
}
