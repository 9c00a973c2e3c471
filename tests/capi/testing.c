#include "testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail(const char* file, int line, const char* what) {
  fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
  _Exit(1);
}

int equals(const char* text, const char* expected) {
  return text != NULL && strcmp(text, expected) == 0;
}

int contains(const char* text, const char* part) {
  return text != NULL && strstr(text, part) != NULL;
}

countercheck_context* context_for(const char* gpu, const char* rocm) {
  countercheck_options* options = NULL;
  countercheck_context* context = NULL;
  CHECK_OK(countercheck_options_new(&options));
  CHECK_OK(countercheck_options_set(options, COUNTERCHECK_OPTION_GPU, gpu));
  CHECK_OK(countercheck_options_set(options, COUNTERCHECK_OPTION_ROCM, rocm));
  CHECK_OK(countercheck_context_new(options, &context, NULL));
  countercheck_options_free(options);
  return context;
}

countercheck_report* report_on(const countercheck_context* context, const char* text) {
  countercheck_report* report = NULL;
  CHECK_OK(
      countercheck_check(context, text, strlen(text), "extra.yaml", COUNTERCHECK_APPEND, &report));
  return report;
}

countercheck_counter* derive(const countercheck_context* context, const char* name) {
  countercheck_counter* counter = NULL;
  countercheck_error* error = NULL;
  if (countercheck_counter_new(context, name, &counter, &error) != COUNTERCHECK_OK) {
    fail(__FILE__, __LINE__, countercheck_error_message(error));
  }
  CHECK(error == NULL);
  return counter;
}

int has_rule(const countercheck_report* report, const char* rule) {
  for (size_t i = 0; i < countercheck_report_diagnostic_count(report); ++i) {
    if (equals(countercheck_diagnostic_rule(countercheck_report_diagnostic(report, i)), rule)) {
      return 1;
    }
  }
  return 0;
}

dispatch* dispatch_new(const countercheck_context* context, const char* name) {
  dispatch* run = calloc(1, sizeof *run);
  CHECK(run != NULL);
  run->counter = derive(context, name);
  CHECK_OK(countercheck_evaluator_new(run->counter, &run->evaluator, NULL));
  run->event_count = countercheck_counter_event_count(run->counter);
  run->result_count = countercheck_shape_value_count(countercheck_counter_shape(run->counter));
  CHECK(run->event_count <= MOST_EVENTS && run->result_count <= MOST_VALUES);
  for (size_t i = 0; i < run->event_count; ++i) {
    const countercheck_event* event = countercheck_counter_event(run->counter, i);
    run->value_counts[i] = countercheck_shape_value_count(countercheck_event_shape(event));
    CHECK(run->value_counts[i] <= MOST_VALUES);
    run->values[i] = run->storage[i];
    for (size_t k = 0; k < MOST_VALUES; ++k) run->storage[i][k] = (double)(k + 1);
  }
  return run;
}

void dispatch_fill(dispatch* run, const char* event, double value) {
  for (size_t i = 0; i < run->event_count; ++i) {
    if (!equals(countercheck_event_name(countercheck_counter_event(run->counter, i)), event)) {
      continue;
    }
    for (size_t k = 0; k < MOST_VALUES; ++k) run->storage[i][k] = value;
    return;
  }
  fail(__FILE__, __LINE__, event);
}

countercheck_status dispatch_evaluate(dispatch* run) {
  return countercheck_evaluate(run->evaluator, run->values, run->value_counts, run->event_count,
                               run->result, run->result_count);
}

void dispatch_free(dispatch* run) {
  countercheck_evaluator_free(run->evaluator);
  countercheck_counter_free(run->counter);
  free(run);
}
