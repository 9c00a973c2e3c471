#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/log.hpp"
#include "capi/handles.hpp"
#include "check/query.hpp"
#include "model/analysis/expansion.hpp"
#include "model/analysis/meaning.hpp"
#include "model/analysis/slots.hpp"
#include "model/catalog/standard_metrics.hpp"
#include "model/evaluate/bindings.hpp"
#include "model/evaluate/series.hpp"

using namespace countercheck;
using namespace countercheck::capi;

struct countercheck_shape {
  std::vector<std::pair<const char*, std::size_t>> dimensions;
  std::size_t values = 0;
};

struct countercheck_event {
  std::string name;
  std::string block;
  std::uint32_t number;
  Accumulation mode;
  std::optional<countercheck_shape> shape;
};

// Holds no symbols: they belong to an ArchitectureContext, which is for one thread.
struct countercheck_counter {
  std::shared_ptr<const Target> target;
  std::string text;
  std::string meaning;
  std::string unit;
  std::string expanded;
  std::optional<countercheck_shape> shape;
  std::vector<countercheck_event> events;
  std::vector<BlockSlots> slots;
};

struct countercheck_evaluator {
  Program program;
};

namespace {

std::optional<countercheck_shape> shape_for(const ShapeInfo& value) {
  if (!value.known || !has_known_count(value.shape)) return std::nullopt;
  countercheck_shape shape;
  shape.values = value.shape.records;
  for (const Dimension dimension : all_dimensions) {
    const std::uint32_t size = value.shape[dimension];
    if (size > 0) shape.dimensions.emplace_back(name_of(dimension).data(), size);
  }
  return shape;
}

ResolvedQuery require_query(const std::string& text, Settings settings) {
  // The caller sees the slots, and may collect the events in several passes.
  settings.severities[Rule::TooManyEvents] = Severity::Warning;
  Report report;
  ResolvedQuery query = std::move(
      resolve_query(text, {only_architecture(*settings.target)}, settings, report).front());
  if (query.symbol == nullptr) throw Failure(COUNTERCHECK_NOT_FOUND, reason_in(report));
  for (const FileReport& file : report.files) {
    if (count(file.diagnostics, Severity::Warning) > 0) {
      settings.log(LogLevel::Warn, reason_in(file.diagnostics));
    }
  }
  if (!require_resolved(query, settings, report) || has_errors(report)) {
    throw Failure(COUNTERCHECK_HAS_ERRORS, reason_in(report));
  }
  return query;
}

const BlockSlots* slots_at(const countercheck_counter* counter, size_t index) {
  return counter != nullptr ? item_at(counter->slots, index) : nullptr;
}

}  // namespace

countercheck_status countercheck_counter_new(const countercheck_context* context, const char* name,
                                             countercheck_counter** counter,
                                             countercheck_error** error) {
  return create(counter, error, COUNTERCHECK_BAD_TARGET, [&](countercheck_counter& made) {
    require(context != nullptr && name != nullptr);
    made.target = settings_of(*context).target;
    made.text = name;
    const ResolvedQuery query = require_query(name, settings_of(*context));
    ArchitectureContext& architecture_context = *query.context;
    const Meaning meaning = meaning_of(*query.symbol, architecture_context.units);
    made.meaning = text_of(meaning);
    made.unit = meaning.unit;
    made.expanded = expand(*query.symbol).value_or("");
    made.shape = shape_for(architecture_context.shapes.shape_of(*query.symbol));
    const std::vector<EventUse> events = architecture_context.events.events_of(*query.symbol);
    for (const EventUse use : events) {
      const Symbol& event = *use.counter;
      made.events.push_back({std::string(event.name), std::string(event.block), event_number(event),
                             use.mode, shape_for(architecture_context.shapes.shape_of(event))});
    }
    for (const SlotUse& use : count_slots(events, architecture_context.hardware)) {
      made.slots.push_back({std::string(use.block), use.used, use.limit});
    }
  });
}

void countercheck_counter_free(countercheck_counter* counter) { delete counter; }

const char* countercheck_counter_meaning(const countercheck_counter* counter) {
  return counter != nullptr ? counter->meaning.c_str() : nullptr;
}

const char* countercheck_counter_unit(const countercheck_counter* counter) {
  return counter != nullptr ? counter->unit.c_str() : nullptr;
}

const char* countercheck_counter_expanded(const countercheck_counter* counter) {
  return counter != nullptr ? counter->expanded.c_str() : nullptr;
}

const countercheck_shape* countercheck_counter_shape(const countercheck_counter* counter) {
  return counter != nullptr && counter->shape ? &*counter->shape : nullptr;
}

size_t countercheck_counter_event_count(const countercheck_counter* counter) {
  return counter != nullptr ? counter->events.size() : 0;
}

const countercheck_event* countercheck_counter_event(const countercheck_counter* counter,
                                                     size_t index) {
  return counter != nullptr ? item_at(counter->events, index) : nullptr;
}

size_t countercheck_counter_block_count(const countercheck_counter* counter) {
  return counter != nullptr ? counter->slots.size() : 0;
}

const char* countercheck_counter_block_name(const countercheck_counter* counter, size_t index) {
  const auto* slots = slots_at(counter, index);
  return slots != nullptr ? slots->block.c_str() : nullptr;
}

uint32_t countercheck_counter_slots_used(const countercheck_counter* counter, size_t index) {
  const auto* slots = slots_at(counter, index);
  return slots != nullptr ? slots->used : 0;
}

uint32_t countercheck_counter_slot_limit(const countercheck_counter* counter, size_t index) {
  const auto* slots = slots_at(counter, index);
  return slots != nullptr ? slots->limit : 0;
}

const char* countercheck_event_name(const countercheck_event* event) {
  return event != nullptr ? event->name.c_str() : nullptr;
}

const char* countercheck_event_block(const countercheck_event* event) {
  return event != nullptr ? event->block.c_str() : nullptr;
}

uint32_t countercheck_event_number(const countercheck_event* event) {
  return event != nullptr ? event->number : 0;
}

const char* countercheck_event_accumulate(const countercheck_event* event) {
  return event != nullptr ? name_of(event->mode).data() : nullptr;
}

const countercheck_shape* countercheck_event_shape(const countercheck_event* event) {
  return event != nullptr && event->shape ? &*event->shape : nullptr;
}

size_t countercheck_shape_rank(const countercheck_shape* shape) {
  return shape != nullptr ? shape->dimensions.size() : 0;
}

const char* countercheck_shape_dimension_name(const countercheck_shape* shape, size_t index) {
  return index < countercheck_shape_rank(shape) ? shape->dimensions[index].first : nullptr;
}

size_t countercheck_shape_dimension_size(const countercheck_shape* shape, size_t index) {
  return index < countercheck_shape_rank(shape) ? shape->dimensions[index].second : 0;
}

size_t countercheck_shape_value_count(const countercheck_shape* shape) {
  return shape != nullptr ? shape->values : 0;
}

countercheck_status countercheck_evaluator_new(const countercheck_counter* counter,
                                               countercheck_evaluator** evaluator,
                                               countercheck_error** error) {
  return create(evaluator, error, COUNTERCHECK_BAD_TARGET, [&](countercheck_evaluator& made) {
    require(counter != nullptr);
    const Target& target = *counter->target;
    if (target.gpus.empty()) {
      throw Error("evaluating needs a GPU: an architecture fixes neither sizes nor constants");
    }
    const ResolvedQuery query =
        require_query(counter->text, {counter->target, {}, Purpose::WithoutDuplicates});
    Bindings bindings = bindings_for(*query.context);
    bindings.constant = [of_gpu = bindings.constant](const Symbol& wanted) {
      return is_dispatch_value(wanted.name) ? no_value : of_gpu(wanted);
    };
    made.program = compile(*query.symbol, bindings);
    for (ProgramInput& input : made.program.inputs) {
      input.event.counter = nullptr;  // Gone with the query.
    }
  });
}

void countercheck_evaluator_free(countercheck_evaluator* evaluator) { delete evaluator; }

countercheck_status countercheck_evaluator_set_dispatch(countercheck_evaluator* evaluator,
                                                        uint64_t duration_ns, uint64_t grid_size,
                                                        uint32_t workgroup_size) {
  if (evaluator == nullptr) {
    return fail(nullptr, COUNTERCHECK_INVALID_ARGUMENT, "an argument is null");
  }
  Program& program = evaluator->program;
  for (const auto& [name, place] : program.dispatch_places) {
    const uint64_t value = name == duration_name ? duration_ns
                           : name == "grid_size" ? grid_size
                                                 : workgroup_size;
    program.memory[place] = value > 0 ? static_cast<double>(value) : no_value;
  }
  return COUNTERCHECK_OK;
}

countercheck_status countercheck_evaluate(countercheck_evaluator* evaluator,
                                          const double* const* values, const size_t* value_counts,
                                          size_t event_count, double* result, size_t result_count) {
  const auto refuse = [](const char* reason) {
    return fail(nullptr, COUNTERCHECK_INVALID_ARGUMENT, reason);
  };
  if (evaluator == nullptr || result == nullptr) return refuse("an argument is null");
  Program& program = evaluator->program;
  if (event_count != program.inputs.size() || result_count != program.result.count ||
      (event_count > 0 && (values == nullptr || value_counts == nullptr))) {
    return refuse("the number of events or of results is not the counter's");
  }
  for (size_t i = 0; i < event_count; ++i) {
    if (values[i] == nullptr || value_counts[i] != program.inputs[i].shape.records) {
      return refuse("an event's values are null, or not as many as its shape has");
    }
  }
  for (const auto& [name, place] : program.dispatch_places) {
    if (std::isnan(program.memory[place])) {
      return refuse(
          "the counter needs the dispatch's duration or sizes: give them with "
          "countercheck_evaluator_set_dispatch");
    }
  }
  std::copy_n(run(program, values, program.memory.data()), result_count, result);
  return COUNTERCHECK_OK;
}
