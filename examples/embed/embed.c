/* A profiler's whole path through countercheck: check, derive, collect, evaluate.
 * Made-up recordings stand in for the GPU. See docs/library.md. */
#include <countercheck/countercheck.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char definitions[] =
    "rocprofiler-sdk:\n"
    "  counters-schema-version: 1\n"
    "  counters:\n"
    "  - name: BUSY_PERCENT\n"
    "    description: The share of cycles in which the GPU was active.\n"
    "    definitions:\n"
    "    - architectures: [gfx942]\n"
    "      expression: 100*reduce(GRBM_GUI_ACTIVE,max)/reduce(GRBM_COUNT,max)\n";

/* One dispatch on an MI300X, with a value for each of its XCCs. */
enum { EVENTS = 2, XCCS = 8 };
static const struct {
  const char* event;
  double values[XCCS];
} recorded[EVENTS] = {
    {"GRBM_COUNT", {1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000}},
    {"GRBM_GUI_ACTIVE", {900, 800, 700, 600, 900, 800, 700, 600}},
};

/* Why the last call failed. A real profiler keeps this with its other state. */
static countercheck_error* error;

/* A real profiler would return the failure to its user. */
static void require(countercheck_status status) {
  if (status == COUNTERCHECK_OK) return;
  fprintf(stderr, "embed: %s\n",
          error != NULL ? countercheck_error_message(error) : countercheck_status_text(status));
  countercheck_error_free(error);
  exit(1);
}

static countercheck_context* open_target(void) {
  countercheck_options* options = NULL;
  countercheck_context* context = NULL;
  require(countercheck_options_new(&options));
  require(countercheck_options_set(options, COUNTERCHECK_OPTION_ROCM, "7.0"));
  require(countercheck_options_set(options, COUNTERCHECK_OPTION_GPU, "MI300X"));
  require(countercheck_context_new(options, &context, &error));
  countercheck_options_free(options);
  return context;
}

/* Gives a context that also has the user's counters. */
static countercheck_context* check(const countercheck_context* target) {
  countercheck_report* report = NULL;
  countercheck_context* context = NULL;
  require(countercheck_check(target, definitions, strlen(definitions), "extra.yaml",
                             COUNTERCHECK_APPEND, &report));
  fputs(countercheck_report_render(report, COUNTERCHECK_FORMAT_TEXT), stdout);
  require(countercheck_context_from_report(report, &context));
  /* Here countercheck_report_accepted_text goes to rocprofiler_load_counter_definition. */
  countercheck_report_free(report);
  return context;
}

/* Stands in for rocprofiler_create_counter_config and the record callback. */
static const double* collect(const countercheck_event* event) {
  const char* name = countercheck_event_name(event);
  printf("collect %s: %s event %u, %zu values\n", name, countercheck_event_block(event),
         (unsigned)countercheck_event_number(event),
         countercheck_shape_value_count(countercheck_event_shape(event)));
  for (size_t i = 0; i < EVENTS; ++i) {
    if (strcmp(recorded[i].event, name) == 0) return recorded[i].values;
  }
  return NULL;
}

int main(void) {
  countercheck_context* target = open_target();
  countercheck_context* context = check(target);

  /* Once for each counter. */
  countercheck_counter* counter = NULL;
  countercheck_evaluator* evaluator = NULL;
  require(countercheck_counter_new(context, "BUSY_PERCENT", &counter, &error));
  require(countercheck_evaluator_new(counter, &evaluator, &error));

  /* Once for each dispatch. The values go in the order of the counter's events. */
  const double* values[EVENTS];
  size_t value_counts[EVENTS];
  for (size_t i = 0; i < EVENTS; ++i) {
    values[i] = collect(countercheck_counter_event(counter, i));
    value_counts[i] = XCCS;
  }
  double percent = 0;
  require(countercheck_evaluate(evaluator, values, value_counts, EVENTS, &percent, 1));
  printf("BUSY_PERCENT = %g\n", percent);

  countercheck_evaluator_free(evaluator);
  countercheck_counter_free(counter);
  countercheck_context_free(context);
  countercheck_context_free(target);
  return percent == 90 ? 0 : 1;
}
