#include "base/text.hpp"
#include "explore/explain_output.hpp"
#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

TEST_CASE("every measured dimension is reproduced", "[.reference]") {
  for (const auto& row : shared_rows("hardware/expected-dimensions.tsv")) {
    const Gpu gpu = require_known_gpu(row[0] + (row[2] == "-" ? "" : ":" + row[2]));
    const Hardware hardware = hardware_of(gpu.architecture, require_release("7.0"));
    INFO(join(row, " "));
    REQUIRE(gpu.architecture == row[1]);
    const Block* block = find_block(hardware, row[3]);
    REQUIRE(block != nullptr);
    const Shape shape = shape_of(*block, hardware, gpu).value();
    Shape expected;
    for (const auto extent : split(row[4])) {
      const auto parts = split(extent, "=");
      expected[find_dimension("DIMENSION_" + std::string(parts[0])).value()] =
          static_cast<std::uint32_t>(parse_decimal(parts[1]).value());
    }
    CHECK(describe(shape) == describe(expected));
    CHECK(std::to_string(shape.records) == row[5]);
  }
}

TEST_CASE("every built-in counter of every release resolves and explains") {
  for (const char* release : {"rocm=6.3", "rocm=6.4", "rocm=7.0", "rocm=latest"}) {
    const Target target = target_of(release);
    for (const std::string& architecture : target.table.architectures()) {
      ArchitectureContext context(target, architecture);
      for (const auto name : context.scope.counter_names()) {
        const Symbol& symbol = *context.scope.resolve(name);
        INFO(release << ' ' << architecture << ' ' << name);
        REQUIRE(symbol.resolved);
        const Explanation explanation{std::string(name), derive(context, symbol), {}, {}};
        REQUIRE(parse_expression(explanation.derivation.expanded.value()).complete);
        REQUIRE(starts_with(render_explanation(explanation, context), name));
      }
    }
  }
}

TEST_CASE("an expansion has the brackets that it needs") {
  Target target = target_of("arch=gfx942");
  target.extras.push_back(read_document(
      "", file_of(derived("S", "1 - 2") + derived("P", "3*4") + derived("T", "S*P/P-S+((P))"))));
  ArchitectureContext context(target, "gfx942");
  CHECK(derive(context, *context.scope.resolve("T")).expanded == "(1-2)*(3*4)/(3*4)-(1-2)+3*4");
}
