/* Prints the CPU seconds of one check with a new context, of one evaluation of FETCH_SIZE on
 * MI300X, and of a plain loop for that formula. */
#define _POSIX_C_SOURCE 200809L
#include <countercheck/countercheck.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { EVENTS = 3, RECORDS = 128, CHECKS = 200, EVALUATIONS = 1000000 };

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void require(int condition) {
  if (!condition) exit(1);
}

static countercheck_context* new_context(countercheck_option option, const char* value) {
  countercheck_options* options = NULL;
  countercheck_context* context = NULL;
  require(!countercheck_options_new(&options) &&
          !countercheck_options_set(options, option, value) &&
          !countercheck_context_new(options, &context, NULL));
  countercheck_options_free(options);
  return context;
}

static double time_check(const char* text, size_t size) {
  const double start = now();
  for (int i = 0; i < CHECKS; ++i) {
    countercheck_context* context = new_context(COUNTERCHECK_OPTION_ARCHITECTURE, "gfx942");
    countercheck_report* report = NULL;
    require(!countercheck_check(context, text, size, "small.yaml", COUNTERCHECK_APPEND, &report));
    require(countercheck_report_error_count(report) == 0);
    countercheck_report_free(report);
    countercheck_context_free(context);
  }
  return (now() - start) / CHECKS;
}

static double plain_fetch_size(const double* const* values) {
  double reads = 0, small_reads = 0, bubbles = 0;
  for (int i = 0; i < RECORDS; ++i) {
    reads += values[0][i];
    small_reads += values[1][i];
    bubbles += values[2][i];
  }
  return (bubbles * 128 + (reads - bubbles - small_reads) * 64 + small_reads * 32) / 1024;
}

int main(int argc, char** argv) {
  static char text[1 << 16];
  static double records[EVENTS][RECORDS];
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  require(file != NULL);
  const double check = time_check(text, fread(text, 1, sizeof text, file));

  countercheck_counter* counter = NULL;
  countercheck_evaluator* evaluator = NULL;
  require(!countercheck_counter_new(new_context(COUNTERCHECK_OPTION_GPU, "MI300X"), "FETCH_SIZE",
                                    &counter, NULL) &&
          !countercheck_evaluator_new(counter, &evaluator, NULL));
  for (int i = 0; i < EVENTS * RECORDS; ++i) records[i / RECORDS][i % RECORDS] = 1000 - i;
  const double* values[EVENTS] = {records[0], records[1], records[2]};
  const size_t counts[EVENTS] = {RECORDS, RECORDS, RECORDS};
  double (*volatile plain)(const double* const*) =
      plain_fetch_size; /* So that no call is left out. */
  double ours = 0, theirs = 0;
  const double start = now();
  for (int i = 0; i < EVALUATIONS; ++i) {
    countercheck_evaluate(evaluator, values, counts, EVENTS, &ours, 1);
  }
  const double middle = now();
  for (int i = 0; i < EVALUATIONS; ++i) theirs = plain(values);
  require(ours == theirs);
  printf("%g %g %g\n", check, (middle - start) / EVALUATIONS, (now() - middle) / EVALUATIONS);
  return 0;
}
