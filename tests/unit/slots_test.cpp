#include "analysis/slots.hpp"

#include <algorithm>

#include "analysis/context.hpp"
#include "capi/handles.hpp"
#include "countercheck/countercheck.h"
#include "support/text.hpp"
#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

TEST_CASE("the verdict on slots agrees with every observed pass") {
  for (const auto& row : shared_rows("hardware/observed-passes.tsv")) {
    // One report names no GPU; its counters are those of RDNA.
    const std::string architecture = row[1] == "?" ? "gfx1151" : row[1];
    const Target target = target_of("");
    ArchitectureContext context(target, architecture);
    std::vector<EventUse> events;
    for (const auto word :
         starts_with(row[3], "(every") ? context.scope.counter_names() : split(row[3])) {
      const auto parts = split(word, "(,)");
      const Symbol* symbol = context.scope.resolve(parts.size() == 3 ? parts[1] : word);
      if (symbol == nullptr) continue;  // The profiler drops such a name too.
      const auto own = parts.size() == 3
                           ? std::vector{use_of(*symbol, find_accumulation(parts[2]).value())}
                           : context.events.events_of(*symbol);
      events.insert(events.end(), own.begin(), own.end());
    }
    sort_and_deduplicate(events);
    const auto slots = count_slots(events, context.hardware);
    INFO(join(row, " "));
    CHECK(!events.empty());
    CHECK(std::any_of(slots.begin(), slots.end(), is_overfull) == (row[4] == "exceeds"));
  }
}

TEST_CASE("the C API plans") {
  countercheck_options* options = nullptr;
  countercheck_context* context = nullptr;
  countercheck_plan* plan = nullptr;
  countercheck_options_new(&options);
  countercheck_options_set(options, COUNTERCHECK_OPTION_GPU, "MI300X");
  countercheck_context_new(options, &context, nullptr);
  const char* names[] = {"FETCH_SIZE", "WRITE_SIZ?", "NOPE", nullptr};
  CHECK(countercheck_plan_new(context, names, 4, &plan, nullptr) == COUNTERCHECK_INVALID_ARGUMENT);
  CHECK(countercheck_plan_new(context, names, 3, &plan, nullptr) == COUNTERCHECK_NOT_FOUND);
  REQUIRE(countercheck_plan_new(context, names, 2, &plan, nullptr) == COUNTERCHECK_OK);
  countercheck_context_free(context);
  CHECK(countercheck_plan_pass_count(plan) == 2);
  CHECK(countercheck_plan_lower_bound(plan) == 2);
  CHECK(std::string(countercheck_plan_counter(plan, 1, 0)) == "WRITE_SIZE");
  CHECK(countercheck_plan_counter(plan, 1, 1) == nullptr);
  countercheck_plan_free(plan);
  countercheck_options_free(options);
}
