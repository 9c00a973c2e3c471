/* Contexts from names and from agent properties, and the log. */
#include "testing.h"

static countercheck_options* options_with(countercheck_option option, const char* value) {
  countercheck_options* options = NULL;
  CHECK_OK(countercheck_options_new(&options));
  CHECK_OK(countercheck_options_set(options, option, value));
  return options;
}

/* This and the next function free the options. */
static countercheck_context* open_context(countercheck_options* options) {
  countercheck_context* context = NULL;
  CHECK_OK(countercheck_context_new(options, &context, NULL));
  countercheck_options_free(options);
  return context;
}

static void expect_bad_target(countercheck_options* options, const char* reason) {
  countercheck_context* context = NULL;
  countercheck_error* error = NULL;
  CHECK(countercheck_context_new(options, &context, &error) == COUNTERCHECK_BAD_TARGET);
  CHECK(context == NULL && contains(countercheck_error_message(error), reason));
  countercheck_error_free(error);
  countercheck_options_free(options);
}

/* The first `count` properties of a made-up gfx942 with two XCCs. */
static countercheck_options* agent(size_t count) {
  static const struct {
    const char* name;
    uint64_t value;
  } properties[] = {{"gfx_target_version", 90402}, {"num_xcc", 2},     {"simd_per_cu", 4},
                    {"simd_arrays_per_engine", 1}, {"array_count", 8}, {"simd_count", 304},
                    {"wave_front_size", 64}};
  countercheck_options* options = options_with(COUNTERCHECK_OPTION_ROCM, "7.0");
  for (size_t i = 0; i < count; ++i) {
    CHECK_OK(
        countercheck_options_set_agent_property(options, properties[i].name, properties[i].value));
  }
  return options;
}

static void agent_properties_give_sizes_and_constants(void) {
  countercheck_context* context = open_context(agent(7));
  dispatch* run = dispatch_new(context, "reduce(SQ_WAVES,max)*simd_count/wave_front_size");
  CHECK(run->value_counts[0] == 8);
  CHECK_OK(dispatch_evaluate(run));
  CHECK(run->result[0] == 38); /* 8 * 304 / 64 */
  dispatch_free(run);
  countercheck_context_free(context);
  expect_bad_target(agent(5), "simd_count");
}

static void an_architecture_derives_but_does_not_evaluate(void) {
  countercheck_context* context =
      open_context(options_with(COUNTERCHECK_OPTION_ARCHITECTURE, "gfx942"));
  countercheck_counter* counter = derive(context, "FETCH_SIZE");
  countercheck_evaluator* evaluator = NULL;
  CHECK(countercheck_evaluator_new(counter, &evaluator, NULL) == COUNTERCHECK_BAD_TARGET);
  countercheck_counter_free(counter);
  countercheck_context_free(context);
}

static void devices_limit_event_names(void) {
  countercheck_options* options = options_with(COUNTERCHECK_OPTION_DEVICES, "2");
  CHECK_OK(countercheck_options_set(options, COUNTERCHECK_OPTION_GPU, "MI300X"));
  countercheck_context* context = open_context(options);
  CHECK_OK(countercheck_resolve_event(context, "SQ_WAVES:device=1", NULL));
  CHECK(countercheck_resolve_event(context, "SQ_WAVES:device=2", NULL) == COUNTERCHECK_NOT_FOUND);
  countercheck_context_free(context);
}

static void count_message(countercheck_log_level level, const char* message, void* counts) {
  CHECK(level < COUNTERCHECK_LOG_OFF && message != NULL && *message != '\0');
  ++((int*)counts)[level];
}

static void the_log_keeps_to_its_threshold(countercheck_log_level threshold) {
  int counts[COUNTERCHECK_LOG_OFF] = {0};
  countercheck_options* options = options_with(COUNTERCHECK_OPTION_METRICS_PATH, "no-such-folder");
  CHECK_OK(countercheck_options_set_log(options, threshold, count_message, counts));
  countercheck_context_free(open_context(options));
  CHECK((counts[COUNTERCHECK_LOG_INFO] > 0) == (threshold <= COUNTERCHECK_LOG_INFO));
  CHECK((counts[COUNTERCHECK_LOG_WARN] > 0) == (threshold <= COUNTERCHECK_LOG_WARN));
}

int main(void) {
  expect_bad_target(options_with(COUNTERCHECK_OPTION_GPU, "MI300Z"), "MI300Z");
  expect_bad_target(options_with(COUNTERCHECK_OPTION_ROCM, "banana"), "banana");
  expect_bad_target(options_with(COUNTERCHECK_OPTION_ROCM, "72"), "did you mean '7.2'?");
  expect_bad_target(options_with(COUNTERCHECK_OPTION_TABLE, "no-such-table"), "no-such-table");
  expect_bad_target(options_with(COUNTERCHECK_OPTION_DEVICES, "many"), "many");
  agent_properties_give_sizes_and_constants();
  an_architecture_derives_but_does_not_evaluate();
  devices_limit_event_names();
  the_log_keeps_to_its_threshold(COUNTERCHECK_LOG_INFO);
  the_log_keeps_to_its_threshold(COUNTERCHECK_LOG_WARN);
  the_log_keeps_to_its_threshold(COUNTERCHECK_LOG_OFF);
  return 0;
}
