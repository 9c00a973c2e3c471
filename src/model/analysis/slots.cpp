#include "model/analysis/slots.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {

std::string_view slot_block_of(const Symbol& counter, const Hardware& hardware) {
  const Block* block = find_block(hardware, counter.block);
  return block != nullptr ? block->slots_of : counter.block;
}

std::vector<SlotUse> count_slots(const std::vector<EventUse>& events, const Hardware& hardware) {
  std::vector<SlotUse> slots;
  std::vector<EventUse> sorted = events;
  sort_and_deduplicate(sorted);
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    const auto name = slot_block_of(*sorted[i].counter, hardware);
    auto use = std::find_if(slots.rbegin(), slots.rend(),
                            [&](const SlotUse& other) { return other.block == name; });
    if (use == slots.rend()) {
      const Block* block = find_block(hardware, name);
      slots.push_back({name, 0, block != nullptr ? block->slots : 0,
                       block != nullptr && block->evidence != Evidence::Transcribed});
      use = slots.rbegin();
    }
    const bool follows_plain =
        i > 0 && sorted[i - 1].mode == Accumulation::None && same_event(sorted[i - 1], sorted[i]);
    use->used += sorted[i].mode == Accumulation::None || follows_plain ? 1 : 2;
  }
  return slots;
}

std::string describe(const std::vector<SlotUse>& slots) {
  std::vector<std::string> parts;
  parts.reserve(slots.size());
  for (const SlotUse& use : slots) {
    parts.push_back(fmt::format("{} {}/{}", truncated(use.block), use.used,
                                use.limit > 0 ? std::to_string(use.limit) : "?"));
  }
  return parts.empty() ? "none" : join(parts);
}

}  // namespace countercheck
