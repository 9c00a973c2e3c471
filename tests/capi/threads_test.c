/* One context, report and counter on many threads. It means most under ThreadSanitizer. */
#include <pthread.h>

#include "testing.h"

enum { THREADS = 8, ROUNDS = 10 };

typedef struct shared {
  countercheck_context* context;
  countercheck_report* report;
  countercheck_counter* counter;
  pthread_barrier_t start;
} shared;

static void use_context(const countercheck_context* context) {
  countercheck_report* report = report_on(context, HEADER COUNTER("T", "SQ_WAVS"));
  CHECK(has_rule(report, "unknown-counter"));
  countercheck_report_free(report);
  countercheck_counter_free(derive(context, "FETCH_SIZE"));
  CHECK_OK(countercheck_resolve_event(context, "SQ_WAVES:DIMENSION_XCC=7", NULL));
}

static void use_report(const countercheck_report* report) {
  CHECK(contains(countercheck_report_render(report, COUNTERCHECK_FORMAT_TEXT), "duplicate"));
  CHECK(contains(countercheck_report_render(report, COUNTERCHECK_FORMAT_JSON), "duplicate"));
  CHECK(contains(countercheck_report_accepted_text(report, NULL), "SQ_WAVES_sum"));
  countercheck_context* loaded = NULL;
  CHECK_OK(countercheck_context_from_report(report, &loaded));
  dispatch* run = dispatch_new(loaded, "T");
  CHECK_OK(dispatch_evaluate(run));
  CHECK(run->result[0] == 528);
  dispatch_free(run);
  countercheck_context_free(loaded);
}

static void use_counter(const countercheck_counter* counter) {
  countercheck_evaluator* evaluator = NULL;
  double result = 0;
  CHECK_OK(countercheck_evaluator_new(counter, &evaluator, NULL));
  CHECK_OK(countercheck_evaluate(evaluator, NULL, NULL, 0, &result, 1));
  CHECK(result == 1216);
  countercheck_evaluator_free(evaluator);
}

static void* work(void* argument) {
  shared* handles = argument;
  pthread_barrier_wait(&handles->start);
  for (int round = 0; round < ROUNDS; ++round) {
    use_report(handles->report);
    use_context(handles->context);
    use_counter(handles->counter);
  }
  return NULL;
}

int main(void) {
  /* The shared context is still unused when the threads start, so they race for its first use. */
  countercheck_context* other = context_for("MI300X", "7.0");
  shared handles;
  handles.context = context_for("MI300X", "latest");
  handles.report =
      report_on(other, HEADER COUNTER("T", "SQ_WAVES_sum") COUNTER("T", "SQ_WAVES_sum"));
  handles.counter = derive(other, "simd_count");
  countercheck_context_free(other);

  pthread_t threads[THREADS];
  CHECK(pthread_barrier_init(&handles.start, NULL, THREADS) == 0);
  for (int i = 0; i < THREADS; ++i) CHECK(pthread_create(&threads[i], NULL, work, &handles) == 0);
  for (int i = 0; i < THREADS; ++i) CHECK(pthread_join(threads[i], NULL) == 0);
  pthread_barrier_destroy(&handles.start);

  countercheck_counter_free(handles.counter);
  countercheck_report_free(handles.report);
  countercheck_context_free(handles.context);
  return 0;
}
