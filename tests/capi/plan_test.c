/* Splitting counters into passes. */
#include "testing.h"

int main(void) {
  const char* const names[] = {"FETCH_SIZE", "WRITE_SIZ?", "NOPE", NULL};
  countercheck_context* context = context_for("MI300X", "7.0");
  countercheck_plan* plan = NULL;
  countercheck_error* error = NULL;

  CHECK(countercheck_plan_new(context, names, 4, &plan, NULL) == COUNTERCHECK_INVALID_ARGUMENT);
  CHECK(countercheck_plan_new(context, names, 3, &plan, &error) == COUNTERCHECK_NOT_FOUND);
  CHECK(contains(countercheck_error_message(error), "'NOPE'"));
  countercheck_error_free(error);

  CHECK_OK(countercheck_plan_new(context, names, 2, &plan, NULL));
  countercheck_context_free(context); /* The plan outlives it. */
  CHECK(countercheck_plan_pass_count(plan) == 2);
  CHECK(countercheck_plan_lower_bound(plan) == 2);
  CHECK(countercheck_plan_counter_count(plan, 0) == 1);
  CHECK(equals(countercheck_plan_counter(plan, 0, 0), "FETCH_SIZE"));
  CHECK(equals(countercheck_plan_counter(plan, 1, 0), "WRITE_SIZE"));
  CHECK(countercheck_plan_counter(plan, 1, 1) == NULL);
  countercheck_plan_free(plan);
  return 0;
}
