#include "model/analysis/slots.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/analysis/context.hpp"
#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

TEST_CASE("the verdict on slots agrees with every observed pass", "[.reference]") {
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
