/* Every function, with each pointer null in turn. */
#include "testing.h"

#define REFUSED(call) CHECK((call) == COUNTERCHECK_INVALID_ARGUMENT)

static void ignore(countercheck_log_level level, const char* message, void* user_data) {
  (void)level;
  (void)message;
  (void)user_data;
}

static void options_and_contexts(void) {
  countercheck_options* options = NULL;
  CHECK_OK(countercheck_options_new(&options));
  REFUSED(countercheck_options_new(NULL));
  REFUSED(countercheck_options_set(NULL, COUNTERCHECK_OPTION_GPU, "MI300X"));
  REFUSED(countercheck_options_set(options, COUNTERCHECK_OPTION_GPU, NULL));
  REFUSED(countercheck_options_set(options, (countercheck_option)99, "x"));
  REFUSED(countercheck_options_set_agent_property(NULL, "num_xcc", 1));
  REFUSED(countercheck_options_set_agent_property(options, NULL, 1));
  REFUSED(countercheck_options_set_log(NULL, COUNTERCHECK_LOG_WARN, ignore, NULL));
  REFUSED(countercheck_options_set_log(options, COUNTERCHECK_LOG_WARN, NULL, NULL));
  REFUSED(countercheck_options_set_log(options, (countercheck_log_level)7, ignore, NULL));
  REFUSED(countercheck_context_new(options, NULL, NULL));

  countercheck_context* context = (countercheck_context*)options;
  countercheck_error* error = NULL;
  REFUSED(countercheck_context_new(NULL, &context, &error));
  CHECK(context == NULL && countercheck_error_message(error) != NULL);
  countercheck_error_free(error);
  countercheck_options_free(options);
}

static void checking(const countercheck_context* context) {
  countercheck_report* valid = report_on(context, HEADER COUNTER("T", "SQ_WAVES"));
  countercheck_report* report = valid;
  REFUSED(countercheck_check(NULL, "x", 1, "x", COUNTERCHECK_APPEND, &report));
  CHECK(report == NULL);
  REFUSED(countercheck_check(context, NULL, 1, "x", COUNTERCHECK_APPEND, &report));
  REFUSED(countercheck_check(context, "x", 1, NULL, COUNTERCHECK_APPEND, &report));
  REFUSED(countercheck_check(context, "x", 1, "x", COUNTERCHECK_APPEND, NULL));
  REFUSED(countercheck_check(context, "x", 1, "x", (countercheck_mode)2, &report));

  countercheck_context* loaded = NULL;
  REFUSED(countercheck_context_from_report(NULL, &loaded));
  REFUSED(countercheck_context_from_report(valid, NULL));
  CHECK(countercheck_report_render(valid, (countercheck_format)2) == NULL);
  countercheck_report_free(valid);
}

static void deriving_and_evaluating(const countercheck_context* context) {
  dispatch* run = dispatch_new(context, "SQ_WAVES");
  countercheck_counter* counter = run->counter;
  REFUSED(countercheck_counter_new(NULL, "SQ_WAVES", &counter, NULL));
  CHECK(counter == NULL);
  REFUSED(countercheck_counter_new(context, NULL, &counter, NULL));
  REFUSED(countercheck_counter_new(context, "SQ_WAVES", NULL, NULL));

  countercheck_evaluator* evaluator = run->evaluator;
  REFUSED(countercheck_evaluator_new(NULL, &evaluator, NULL));
  CHECK(evaluator == NULL);
  REFUSED(countercheck_evaluator_new(run->counter, NULL, NULL));
  REFUSED(countercheck_evaluator_set_dispatch(NULL, 1, 1, 1));

  REFUSED(countercheck_evaluate(NULL, run->values, run->value_counts, 1, run->result, 32));
  REFUSED(countercheck_evaluate(run->evaluator, NULL, run->value_counts, 1, run->result, 32));
  REFUSED(countercheck_evaluate(run->evaluator, run->values, NULL, 1, run->result, 32));
  REFUSED(countercheck_evaluate(run->evaluator, run->values, run->value_counts, 1, NULL, 32));
  run->values[0] = NULL;
  REFUSED(dispatch_evaluate(run));
  dispatch_free(run);

  REFUSED(countercheck_resolve_event(NULL, "SQ_WAVES", NULL));
  REFUSED(countercheck_resolve_event(context, NULL, NULL));
}

static void accessors(void) {
  CHECK(countercheck_error_message(NULL) == NULL);
  CHECK(countercheck_report_error_count(NULL) == 0);
  CHECK(countercheck_report_diagnostic_count(NULL) == 0);
  CHECK(countercheck_report_diagnostic(NULL, 0) == NULL);
  CHECK(countercheck_report_render(NULL, COUNTERCHECK_FORMAT_TEXT) == NULL);
  CHECK(countercheck_report_accepted_text(NULL, NULL) == NULL);
  CHECK(countercheck_diagnostic_rule(NULL) == NULL);
  CHECK(countercheck_diagnostic_severity(NULL) == 0);
  CHECK(countercheck_diagnostic_message(NULL) == NULL);
  CHECK(countercheck_diagnostic_help(NULL) == NULL);
  CHECK(countercheck_diagnostic_counter(NULL) == NULL);
  CHECK(countercheck_diagnostic_line(NULL) == 0);
  CHECK(countercheck_diagnostic_column(NULL) == 0);
  CHECK(countercheck_diagnostic_end_line(NULL) == 0);
  CHECK(countercheck_diagnostic_end_column(NULL) == 0);
  CHECK(countercheck_counter_shape(NULL) == NULL);
  CHECK(countercheck_counter_event_count(NULL) == 0);
  CHECK(countercheck_counter_event(NULL, 0) == NULL);
  CHECK(countercheck_counter_block_count(NULL) == 0);
  CHECK(countercheck_counter_block_name(NULL, 0) == NULL);
  CHECK(countercheck_counter_slots_used(NULL, 0) == 0);
  CHECK(countercheck_counter_slot_limit(NULL, 0) == 0);
  CHECK(countercheck_event_name(NULL) == NULL);
  CHECK(countercheck_event_block(NULL) == NULL);
  CHECK(countercheck_event_number(NULL) == 0);
  CHECK(countercheck_event_accumulate(NULL) == NULL);
  CHECK(countercheck_event_shape(NULL) == NULL);
  CHECK(countercheck_shape_rank(NULL) == 0);
  CHECK(countercheck_shape_dimension_name(NULL, 0) == NULL);
  CHECK(countercheck_shape_dimension_size(NULL, 0) == 0);
  CHECK(countercheck_shape_value_count(NULL) == 0);
}

static void freeing(void) {
  countercheck_error_free(NULL);
  countercheck_options_free(NULL);
  countercheck_context_free(NULL);
  countercheck_report_free(NULL);
  countercheck_counter_free(NULL);
  countercheck_evaluator_free(NULL);
}

int main(void) {
  countercheck_context* context = context_for("MI300X", "7.0");
  options_and_contexts();
  checking(context);
  deriving_and_evaluating(context);
  accessors();
  freeing();
  countercheck_context_free(context);

  CHECK(contains(countercheck_version(), "."));
  for (int status = COUNTERCHECK_OK; status <= COUNTERCHECK_INTERNAL_ERROR; ++status) {
    const char* text = countercheck_status_text((countercheck_status)status);
    CHECK(text != NULL && *text != '\0');
  }
  return 0;
}
