/* The details of a report, and the calls that answer as the program does. */
#include <stdio.h>
#include <string.h>

#include "testing.h"

static void version_macros(void) {
  char text[32];
  snprintf(text, sizeof text, "%d.%d.%d", COUNTERCHECK_VERSION_MAJOR, COUNTERCHECK_VERSION_MINOR,
           COUNTERCHECK_VERSION_PATCH);
  CHECK(equals(countercheck_version(), text));
}

static void details_of_a_diagnostic(const countercheck_context* context) {
  const char* text = HEADER COUNTER("A", "SQ_WAVES_sum*0.5") COUNTER("B", "TCC_EA_RDREQ_sum")
      COUNTER("C", "1+1") COUNTER("C", "1+2");
  countercheck_report* report = report_on(context, text);
  const countercheck_diagnostic* half = countercheck_report_diagnostic(report, 0);
  const countercheck_place* place = countercheck_diagnostic_place(half);
  CHECK(strncmp(text + place->begin, "0.5\n", place->end - place->begin + 1) == 0);
  int is_safe = 0;
  CHECK(countercheck_diagnostic_fix(half, &is_safe) != NULL && is_safe);
  CHECK(contains(countercheck_diagnostic_edit(half, 0)->text, "/2"));
  CHECK(countercheck_diagnostic_edit(half, 9) == NULL);

  const countercheck_diagnostic* unknown = countercheck_report_diagnostic(report, 1);
  CHECK(contains(countercheck_diagnostic_note(unknown, 0), "gfx90a"));
  CHECK(equals(countercheck_diagnostic_architecture(unknown, 0), "gfx942"));
  CHECK(countercheck_diagnostic_architecture(unknown, 1) == NULL);
  CHECK(countercheck_diagnostic_related(countercheck_report_diagnostic(report, 2), 0)->line >= 14);
  CHECK(countercheck_report_render(report, COUNTERCHECK_FORMAT_HTML) == NULL);

  countercheck_context* loaded = NULL;
  CHECK(countercheck_context_from_report(report, &loaded) == COUNTERCHECK_HAS_ERRORS);
  CHECK(contains(countercheck_last_error(), "'0.5' is read as 0"));
  countercheck_report_free(report);
}

static void lists_and_files(const countercheck_context* context) {
  const char* list = "pmc: FETCH_SIZE WRITE_SIZE\n";
  countercheck_report* report = NULL;
  CHECK_OK(countercheck_check_text(context, list, strlen(list), "a.txt", &report, NULL));
  CHECK(has_rule(report, "too-many-events") && !countercheck_report_accepted_text(report, NULL));
  countercheck_report_free(report);

  const char* paths[] = {SOURCE_FOLDER "/examples/mistakes.yaml", NULL};
  CHECK_OK(countercheck_check_files(context, paths, &report, NULL));
  CHECK(equals(countercheck_diagnostic_file(countercheck_report_diagnostic(report, 0)), paths[0]));
  countercheck_report_free(report);
  paths[0] = "absent.yaml";
  CHECK(countercheck_check_files(context, paths, &report, NULL) == COUNTERCHECK_BAD_INPUT);
  CHECK(report == NULL && contains(countercheck_last_error(), "cannot read 'absent.yaml'"));
}

static void several_targets_and_severities(void) {
  const char* text = HEADER COUNTER("A", "reduce(select(SQ_WAVES,[DIMENSION_XCC=[7]]),sum)")
      COUNTER("B", "reduce(GRBM_COUNT,sum)");
  countercheck_options* options = NULL;
  countercheck_context* context = NULL;
  CHECK_OK(countercheck_options_new(&options));
  CHECK_OK(countercheck_options_set(options, COUNTERCHECK_OPTION_GPU, "MI300A,MI300X"));
  CHECK_OK(countercheck_options_set_severity(options, "summed-clock", COUNTERCHECK_SEVERITY_OFF));
  CHECK(countercheck_options_set_severity(options, "sumed-clock", COUNTERCHECK_SEVERITY_OFF) ==
        COUNTERCHECK_NOT_FOUND);
  CHECK(contains(countercheck_last_error(), "did you mean 'summed-clock'"));
  CHECK_OK(countercheck_context_new(options, &context, NULL));
  countercheck_report* report = report_on(context, text);
  CHECK(countercheck_report_diagnostic_count(report) == 1);
  CHECK(contains(countercheck_report_render(report, COUNTERCHECK_FORMAT_TEXT), "on MI300A"));
  countercheck_report_free(report);
  countercheck_context_free(context);
  countercheck_options_free(options);
}

static void names_and_meanings(const countercheck_context* context) {
  countercheck_names* names = NULL;
  CHECK_OK(countercheck_list_counters(context, "TCC_HIT*", &names, NULL));
  CHECK(equals(countercheck_names_item(names, 1), "TCC_HIT_sum"));
  CHECK(countercheck_names_item(names, 2) == NULL);
  countercheck_names_free(names);

  countercheck_counter* counter = derive(context, "TCC_HIT_sum");
  CHECK(contains(countercheck_counter_meaning(counter), "requests that hit"));
  CHECK(equals(countercheck_counter_unit(counter), "requests"));
  CHECK(equals(countercheck_counter_expanded(counter), "reduce(TCC_HIT,sum)"));
  countercheck_counter_free(counter);

  countercheck_event_parts* parts = NULL;
  uint64_t value = 0;
  CHECK_OK(
      countercheck_event_parts_new(context, "rocp_sdk:::SQ_WAVES:DIMENSION_XCC=3", &parts, NULL));
  CHECK(equals(countercheck_event_parts_counter(parts), "SQ_WAVES"));
  CHECK(equals(countercheck_event_parts_qualifier(parts, 0, &value), "DIMENSION_XCC") &&
        value == 3);
  CHECK(countercheck_event_parts_qualifier(parts, 1, NULL) == NULL);
  countercheck_event_parts_free(parts);
  CHECK(countercheck_event_parts_new(context, "NOPE", &parts, NULL) == COUNTERCHECK_NOT_FOUND);
}

static void slots_and_helpers_of_a_plan(const countercheck_context* context) {
  const char* wanted[] = {"gpu_busy"};
  countercheck_plan* plan = NULL;
  uint32_t used = 0;
  uint32_t limit = 0;
  CHECK_OK(countercheck_plan_new(context, wanted, 1, &plan, NULL));
  CHECK(equals(countercheck_plan_block(plan, 0, 0, &used, &limit), "GRBM") && used == 2 &&
        limit == 2);
  CHECK(countercheck_plan_block(plan, 1, 0, NULL, NULL) == NULL);
  CHECK(contains(countercheck_plan_definitions(plan), countercheck_plan_counter(plan, 0, 0)));
  countercheck_plan_free(plan);
}

static void results(const countercheck_context* context) {
  const char* paths[] = {SOURCE_FOLDER "/tests/samples/mi300x-7.0_results.json", NULL};
  const char* expressions[] = {"most=reduce(GRBM_COUNT,max)", NULL};
  countercheck_results_request request = {0};
  countercheck_report* report = NULL;
  request.paths = paths;
  request.expressions = expressions;
  CHECK(countercheck_evaluate_results(context, &request, &report, NULL) ==
        COUNTERCHECK_INVALID_ARGUMENT);
  request.size = sizeof request;
  CHECK_OK(countercheck_evaluate_results(context, &request, &report, NULL));
  const countercheck_kernel* kernel = countercheck_report_kernel(report, 1);
  CHECK(contains(kernel->name, "add(") && kernel->duration_ns == 500000 &&
        kernel->value_count == 1);
  CHECK(equals(kernel->value_names[0], "most") && kernel->values[0] == 2007);
  CHECK(countercheck_report_kernel(report, 2) == NULL);
  CHECK(contains(countercheck_report_render(report, COUNTERCHECK_FORMAT_HTML), "add(float*"));
  countercheck_report_free(report);
}

static int stop_at_once(void* calls) { return ++*(int*)calls; }

static void verdicts(void) {
  countercheck_context* context = context_for("MI250", "7.0");
  const char* paths[] = {SOURCE_FOLDER "/examples/results/laplacian-after.csv", NULL};
  const char* baseline[] = {SOURCE_FOLDER "/examples/results/laplacian-before.csv", NULL};
  int calls = 0;
  countercheck_results_request request = {.size = sizeof request,
                                          .paths = paths,
                                          .baseline = baseline,
                                          .should_stop = stop_at_once,
                                          .user_data = &calls};
  countercheck_report* report = NULL;
  CHECK(countercheck_evaluate_results(context, &request, &report, NULL) == COUNTERCHECK_STOPPED);
  /* As a program that was built with 0.2.0 passes it. */
  request.size = offsetof(countercheck_results_request, renames);
  CHECK_OK(countercheck_evaluate_results(context, &request, &report, NULL));
  CHECK(calls == 1);
  const countercheck_kernel* kernel = countercheck_report_kernel(report, 0);
  CHECK(equals(kernel->limit, "memory") && contains(kernel->verdict, "69% of 1,600 GB/s"));
  CHECK((int)kernel->memory_share == 69 && kernel->facts[0] == NULL);
  CHECK(kernel->max_waves_per_simd == 5 && kernel->median_ns == kernel->duration_ns);
  CHECK(equals(kernel->direction, "faster") && (int)kernel->change_percent == -26);
  CHECK(contains(kernel->remarks[0], "grid"));
  CHECK(!contains(countercheck_report_render(report, COUNTERCHECK_FORMAT_JSON_WITHOUT_ROWS),
                  "\"rows\""));
  countercheck_report_free(report);
  countercheck_context_free(context);
}

int main(void) {
  countercheck_context* context = context_for("MI300X", "7.0");
  version_macros();
  details_of_a_diagnostic(context);
  lists_and_files(context);
  several_targets_and_severities();
  names_and_meanings(context);
  slots_and_helpers_of_a_plan(context);
  results(context);
  verdicts();
  countercheck_context_free(context);
  return 0;
}
