#include "jobs/events/event_names.hpp"

#include "capi/handles.hpp"
#include "jobs/events/event_name.hpp"

using namespace countercheck;
using namespace countercheck::capi;

struct countercheck_event_parts {
  std::string counter;
  std::vector<std::pair<std::string, std::uint64_t>> qualifiers;
};

namespace {

void require_event(const countercheck_context* context, const char* name) {
  require(context != nullptr && name != nullptr);
  const EventVerdict verdict = EventResolver(*settings_of(*context).target).resolve(name);
  const std::string reason = reason_in(verdict.diagnostics);
  if (verdict.status == EventStatus::Malformed) throw Failure(COUNTERCHECK_MALFORMED, reason);
  if (verdict.status == EventStatus::NoSuchEvent) throw Failure(COUNTERCHECK_NOT_FOUND, reason);
  if (!reason.empty()) settings_of(*context).log(LogLevel::Info, reason);
}

}  // namespace

countercheck_status countercheck_resolve_event(const countercheck_context* context,
                                               const char* name, countercheck_error** error) {
  return guarded(error, COUNTERCHECK_BAD_TARGET, [&] { require_event(context, name); });
}

countercheck_status countercheck_event_parts_new(const countercheck_context* context,
                                                 const char* name, countercheck_event_parts** parts,
                                                 countercheck_error** error) {
  return create(parts, error, COUNTERCHECK_BAD_TARGET, [&](countercheck_event_parts& made) {
    require_event(context, name);
    const EventName parsed = parse_event_name(name, EventSyntax::Papi);
    made.counter = slice(name, parsed.counter);
    for (const Qualifier& qualifier : parsed.qualifiers) {
      made.qualifiers.emplace_back(qualifier.key, qualifier.value);
    }
  });
}

void countercheck_event_parts_free(countercheck_event_parts* parts) { delete parts; }

const char* countercheck_event_parts_counter(const countercheck_event_parts* parts) {
  return parts != nullptr ? parts->counter.c_str() : nullptr;
}

const char* countercheck_event_parts_qualifier(const countercheck_event_parts* parts, size_t index,
                                               uint64_t* value) {
  const auto* qualifier = parts != nullptr ? item_at(parts->qualifiers, index) : nullptr;
  if (value != nullptr) *value = qualifier != nullptr ? qualifier->second : 0;
  return qualifier != nullptr ? qualifier->first.c_str() : nullptr;
}
