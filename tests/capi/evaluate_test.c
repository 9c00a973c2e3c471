/* Evaluation against values worked out in the comments. On an MI300X, SQ_WAVES is 8 XCCs of 4
 * shader engines, and here holds 1 to 32. */
#include "testing.h"

/* The result is `count` values from `first`, `step` apart. */
static void expect_values(const countercheck_context* context, const char* name, size_t count,
                          double first, double step) {
  dispatch* run = dispatch_new(context, name);
  CHECK_OK(dispatch_evaluate(run));
  CHECK(run->result_count == count);
  for (size_t i = 0; i < count; ++i) {
    if (run->result[i] != first + step * (double)i) fail(__FILE__, __LINE__, name);
  }
  dispatch_free(run);
}

static void formulas_have_their_plain_meaning(const countercheck_context* context) {
  expect_values(context, "SQ_WAVES", 32, 1, 1);
  expect_values(context, "SQ_WAVES*2", 32, 2, 2);
  expect_values(context, "reduce(SQ_WAVES,sum)", 1, 528, 0); /* 32 * 33 / 2 */
  expect_values(context, "reduce(SQ_WAVES,avr)", 1, 16.5, 0);
  expect_values(context, "reduce(SQ_WAVES,max)-reduce(SQ_WAVES,min)", 1, 31, 0);
  expect_values(context, "reduce(SQ_WAVES,sum,[DIMENSION_SHADER_ENGINE])", 8, 10, 16); /* 1+2+3+4 */
  expect_values(context, "reduce(SQ_WAVES,max,[DIMENSION_XCC])", 4, 29, 1);
  expect_values(context, "select(SQ_WAVES,[DIMENSION_XCC=[1]])", 4, 5, 1);
  expect_values(context, "reduce(SQ_WAVES,min)*simd_count", 1, 1216, 0);
}

static void an_evaluator_serves_many_dispatches(const countercheck_context* context) {
  dispatch* run = dispatch_new(context, "FETCH_SIZE");
  for (int scale = 1; scale <= 3; ++scale) {
    dispatch_fill(run, "TCC_BUBBLE", 1 * scale);
    dispatch_fill(run, "TCC_EA0_RDREQ", 10 * scale);
    dispatch_fill(run, "TCC_EA0_RDREQ_32B", 2 * scale);
    CHECK_OK(dispatch_evaluate(run));
    /* 128 channels * (1 * 128 + 7 * 64 + 2 * 32) bytes / 1024 */
    CHECK(run->result[0] == 80 * scale);
  }
  dispatch_free(run);
}

static void a_rate_takes_the_duration(const countercheck_context* context) {
  dispatch* run = dispatch_new(context, "memory_write_bandwidth");
  dispatch_fill(run, "TCC_EA0_WRREQ", 10);
  dispatch_fill(run, "TCC_EA0_WRREQ_64B", 10);
  CHECK(dispatch_evaluate(run) == COUNTERCHECK_INVALID_ARGUMENT);
  CHECK(contains(countercheck_last_error(), "countercheck_evaluator_set_dispatch"));
  for (uint64_t nanoseconds = 64; nanoseconds <= 128; nanoseconds *= 2) {
    CHECK_OK(countercheck_evaluator_set_dispatch(run->evaluator, nanoseconds, 0, 0));
    CHECK_OK(dispatch_evaluate(run));
    CHECK(run->result[0] == 128.0 * 10 * 64 / (double)nanoseconds);
  }
  dispatch_free(run);
  run = dispatch_new(context, "grid_size/workgroup_size");
  CHECK_OK(countercheck_evaluator_set_dispatch(run->evaluator, 0, 1024, 256));
  CHECK_OK(dispatch_evaluate(run));
  CHECK(run->result[0] == 4);
  dispatch_free(run);
}

static void wrong_sizes_are_refused(const countercheck_context* context) {
  dispatch* run = dispatch_new(context, "SQ_WAVES");
  size_t* const counts[] = {&run->event_count, &run->value_counts[0], &run->result_count};
  for (size_t i = 0; i < COUNT_OF(counts); ++i) {
    *counts[i] -= 1;
    CHECK(dispatch_evaluate(run) == COUNTERCHECK_INVALID_ARGUMENT);
    *counts[i] += 2;
    CHECK(dispatch_evaluate(run) == COUNTERCHECK_INVALID_ARGUMENT);
    *counts[i] -= 1;
  }
  CHECK_OK(dispatch_evaluate(run));
  dispatch_free(run);
}

static void a_constant_needs_no_arrays(const countercheck_context* context) {
  dispatch* run = dispatch_new(context, "simd_count");
  CHECK_OK(countercheck_evaluate(run->evaluator, NULL, NULL, 0, run->result, 1));
  CHECK(run->result[0] == 1216);
  dispatch_free(run);
}

/* Each handle is freed as soon as the next one is made. */
static void handles_do_not_depend_on_each_other(void) {
  countercheck_context* context = context_for("MI300X", "7.0");
  countercheck_report* report =
      report_on(context, HEADER COUNTER("HALF", "reduce(SQ_WAVES,sum)/2"));
  countercheck_context_free(context);
  CHECK_OK(countercheck_context_from_report(report, &context));
  countercheck_report_free(report);
  dispatch* run = dispatch_new(context, "HALF");
  countercheck_context_free(context);
  CHECK(equals(countercheck_event_name(countercheck_counter_event(run->counter, 0)), "SQ_WAVES"));
  countercheck_counter_free(run->counter);
  run->counter = NULL;
  CHECK_OK(dispatch_evaluate(run));
  CHECK(run->result[0] == 264);
  dispatch_free(run);
}

int main(void) {
  countercheck_context* context = context_for("MI300X", "7.0");
  formulas_have_their_plain_meaning(context);
  an_evaluator_serves_many_dispatches(context);
  a_rate_takes_the_duration(context);
  wrong_sizes_are_refused(context);
  a_constant_needs_no_arrays(context);
  countercheck_context_free(context);
  handles_do_not_depend_on_each_other();
  return 0;
}
