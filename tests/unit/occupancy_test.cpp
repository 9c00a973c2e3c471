#include "model/catalog/occupancy.hpp"

#include "base/text.hpp"
#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

namespace {

Demand demand_in(const std::vector<std::string>& row, const WaveLimits& limits) {
  const auto figure = [&](std::size_t column) {
    return static_cast<std::uint32_t>(std::stoul(row[column]));
  };
  return {figure(5), registers_in_all(limits, figure(1), figure(2)), figure(3), figure(4)};
}

}  // namespace

TEST_CASE("the cap on occupancy is LLVM's, and the step that is advised raises it") {
  std::size_t raised = 0;
  for (const auto& row : rows_in(SAMPLES_FOLDER "/occupancy.tsv")) {
    INFO(join(row, " "));
    const WaveLimits* limits = wave_limits_of(row[0]);
    REQUIRE(limits != nullptr);
    const Demand demand = demand_in(row, *limits);
    const WaveCap cap = cap_on_waves(*limits, demand);
    CHECK(std::to_string(cap.waves) == row[6]);
    if (cap.raised == 0) continue;
    const Demand advised{demand.threads, cap.registers.value_or(demand.registers),
                         cap.scalar_registers.value_or(demand.scalar_registers),
                         cap.lds_bytes.value_or(demand.lds_bytes)};
    CHECK(cap.raised > cap.waves);
    CHECK(most_waves_per_simd(*limits, advised) == cap.raised);
    ++raised;
  }
  CHECK(raised > 300);
}
