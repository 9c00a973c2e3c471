/* What the tests of the C API share. A test program stops at its first failure. */
#ifndef COUNTERCHECK_CAPI_TESTING_H
#define COUNTERCHECK_CAPI_TESTING_H

#include <countercheck/countercheck.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
#define CHECK_OK(call) CHECK((call) == COUNTERCHECK_OK)
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define HEADER "rocprofiler-sdk:\n  counters-schema-version: 1\n  counters:\n"
#define COUNTER_FOR(architectures, name, expression)                                               \
  "  - name: " name "\n    description: d\n    definitions:\n    - architectures: [" architectures \
  "]\n      expression: " expression "\n"
#define COUNTER(name, expression) COUNTER_FOR("gfx942", name, expression)

__attribute__((noreturn)) void fail(const char* file, int line, const char* what);

/* Both are false for a null `text`. */
int equals(const char* text, const char* expected);
int contains(const char* text, const char* part);

/* These fail the test unless they succeed. The caller frees the result. */
countercheck_context* context_for(const char* gpu, const char* rocm);
countercheck_report* report_on(const countercheck_context* context, const char* text);
countercheck_counter* derive(const countercheck_context* context, const char* name);

int has_rule(const countercheck_report* report, const char* rule);

enum { MOST_EVENTS = 4, MOST_VALUES = 128 };

/* A compiled counter, and made-up values for its events. */
typedef struct dispatch {
  countercheck_counter* counter;
  countercheck_evaluator* evaluator;
  size_t event_count;
  size_t value_counts[MOST_EVENTS];
  const double* values[MOST_EVENTS];
  double storage[MOST_EVENTS][MOST_VALUES];
  size_t result_count;
  double result[MOST_VALUES];
} dispatch;

/* Each event starts with the values 1, 2, 3 and so on. */
dispatch* dispatch_new(const countercheck_context* context, const char* name);
void dispatch_fill(dispatch* run, const char* event, double value);
countercheck_status dispatch_evaluate(dispatch* run);
void dispatch_free(dispatch* run);

#endif
