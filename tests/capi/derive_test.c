/* A counter's events, dimensions and slots. */
#include "testing.h"

/* The API promises no order of events. */
static const countercheck_event* event_named(const countercheck_counter* counter,
                                             const char* name) {
  for (size_t i = 0; i < countercheck_counter_event_count(counter); ++i) {
    const countercheck_event* event = countercheck_counter_event(counter, i);
    if (equals(countercheck_event_name(event), name)) return event;
  }
  fail(__FILE__, __LINE__, name);
}

static void fetch_size_needs_three_events(const countercheck_context* context) {
  static const struct {
    const char* name;
    uint32_t number;
  } expected[] = {{"TCC_BUBBLE", 56}, {"TCC_EA0_RDREQ", 38}, {"TCC_EA0_RDREQ_32B", 39}};
  countercheck_counter* counter = derive(context, "FETCH_SIZE");
  CHECK(countercheck_shape_value_count(countercheck_counter_shape(counter)) == 1);
  CHECK(countercheck_counter_event_count(counter) == COUNT_OF(expected));
  for (size_t i = 0; i < COUNT_OF(expected); ++i) {
    const countercheck_event* event = event_named(counter, expected[i].name);
    CHECK(equals(countercheck_event_block(event), "TCC"));
    CHECK(countercheck_event_number(event) == expected[i].number);
    CHECK(equals(countercheck_event_accumulate(event), "NONE"));
    CHECK(countercheck_shape_value_count(countercheck_event_shape(event)) == 128);
  }
  CHECK(countercheck_counter_event(counter, 3) == NULL);

  CHECK(countercheck_counter_block_count(counter) == 1);
  CHECK(equals(countercheck_counter_block_name(counter, 0), "TCC"));
  CHECK(countercheck_counter_slots_used(counter, 0) == 3);
  CHECK(countercheck_counter_slot_limit(counter, 0) == 4);
  CHECK(countercheck_counter_block_name(counter, 1) == NULL);
  CHECK(countercheck_counter_slots_used(counter, 1) == 0);
  CHECK(countercheck_counter_slot_limit(counter, 1) == 0);
  countercheck_counter_free(counter);
}

static void an_accumulated_event_has_dimensions_and_a_hidden_slot(
    const countercheck_context* context) {
  static const char* const names[] = {"DIMENSION_XCC", "DIMENSION_INSTANCE",
                                      "DIMENSION_SHADER_ENGINE"};
  static const size_t sizes[] = {8, 1, 4};
  countercheck_counter* counter = derive(context, "accumulate(SQ_LEVEL_WAVES,HIGH_RES)");
  CHECK(equals(countercheck_event_accumulate(countercheck_counter_event(counter, 0)), "HIGH_RES"));
  CHECK(countercheck_counter_slots_used(counter, 0) == 2);

  const countercheck_shape* shape = countercheck_counter_shape(counter);
  CHECK(countercheck_shape_rank(shape) == 3);
  for (size_t i = 0; i < 3; ++i) {
    CHECK(equals(countercheck_shape_dimension_name(shape, i), names[i]));
    CHECK(countercheck_shape_dimension_size(shape, i) == sizes[i]);
  }
  CHECK(countercheck_shape_dimension_name(shape, 3) == NULL);
  CHECK(countercheck_shape_dimension_size(shape, 3) == 0);
  countercheck_counter_free(counter);
}

static void expect_refusal(const countercheck_context* context, const char* name,
                           countercheck_status status, const char* reason) {
  countercheck_counter* counter = NULL;
  countercheck_error* error = NULL;
  CHECK(countercheck_counter_new(context, name, &counter, &error) == status);
  CHECK(counter == NULL);
  CHECK(contains(countercheck_error_message(error), reason));
  countercheck_error_free(error);
}

int main(void) {
  countercheck_context* context = context_for("MI300X", "7.0");
  fetch_size_needs_three_events(context);
  an_accumulated_event_has_dimensions_and_a_hidden_slot(context);
  expect_refusal(context, "FETCH_SIZ", COUNTERCHECK_NOT_FOUND, "FETCH_SIZE");
  expect_refusal(context, "reduce(SQ_WAVES,", COUNTERCHECK_HAS_ERRORS, "");
  countercheck_context_free(context);

  context = context_for("", "7.0");
  expect_refusal(context, "FETCH_SIZE", COUNTERCHECK_BAD_TARGET, "architecture");
  countercheck_context_free(context);
  return 0;
}
