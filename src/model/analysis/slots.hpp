#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "model/analysis/events.hpp"
#include "model/analysis/scope.hpp"
#include "model/catalog/blocks.hpp"

namespace countercheck {

struct SlotUse {
  std::string_view block;
  std::uint32_t used = 0;
  std::uint32_t limit = 0;  ///< 0 if unknown.
  bool limit_measured = false;
};

inline bool is_overfull(const SlotUse& use) { return use.limit > 0 && use.used > use.limit; }

/// The block whose registers count an event.
std::string_view slot_block_of(const Symbol& counter, const Hardware& hardware);

/// The slots that events take in one pass, by block (aql/packet_construct.cpp: can_collect). An
/// accumulated event takes a hidden second slot for its plain form, unless the pass has that anyway
/// (aqlprofile, src/core/memorymanager.cpp: CopyEvents).
std::vector<SlotUse> count_slots(const std::vector<EventUse>& events, const Hardware& hardware);

/// "SQ 3/8, TCC 4/4"
std::string describe(const std::vector<SlotUse>& slots);

}  // namespace countercheck
