/* Checking a text: diagnostics, their rendering, and the accepted text. */
#include <stdlib.h>
#include <string.h>

#include "testing.h"

#define WAVES COUNTER("WAVES", "reduce(SQ_WAVES,sum)")
#define CYCLES COUNTER("CYCLES", "reduce(GRBM_COUNT,max)")

static void clean_text_is_accepted_as_it_is(const countercheck_context* context) {
  /* No NUL follows the buffer, and it is gone before the report is read. */
  static const char text[] = "# A comment.\n" HEADER WAVES;
  char* buffer = malloc(sizeof text - 1);
  CHECK(buffer != NULL);
  memcpy(buffer, text, sizeof text - 1);
  countercheck_report* report = NULL;
  CHECK_OK(countercheck_check(context, buffer, sizeof text - 1, "x", COUNTERCHECK_APPEND, &report));
  free(buffer);

  size_t size = 0;
  CHECK(countercheck_report_diagnostic_count(report) == 0);
  CHECK(equals(countercheck_report_accepted_text(report, &size), text));
  CHECK(size == sizeof text - 1);
  countercheck_report_free(report);
}

static void an_error_is_described(const countercheck_context* context) {
  countercheck_report* report = report_on(context, HEADER COUNTER("T", "reduce(SQ_WAVS,sum)"));
  CHECK(countercheck_report_error_count(report) == 1);
  CHECK(countercheck_report_diagnostic_count(report) == 1);
  CHECK(countercheck_report_diagnostic(report, 1) == NULL);

  const countercheck_diagnostic* found = countercheck_report_diagnostic(report, 0);
  CHECK(equals(countercheck_diagnostic_rule(found), "unknown-counter"));
  CHECK(countercheck_diagnostic_severity(found) == COUNTERCHECK_SEVERITY_ERROR);
  CHECK(contains(countercheck_diagnostic_message(found), "SQ_WAVS"));
  CHECK(contains(countercheck_diagnostic_help(found), "SQ_WAVES"));
  CHECK(equals(countercheck_diagnostic_counter(found), "T"));
  CHECK(countercheck_diagnostic_line(found) == 8 && countercheck_diagnostic_column(found) == 26);
  CHECK(countercheck_diagnostic_end_line(found) == 8 &&
        countercheck_diagnostic_end_column(found) == 33);

  const char* text = countercheck_report_render(report, COUNTERCHECK_FORMAT_TEXT);
  const char* json = countercheck_report_render(report, COUNTERCHECK_FORMAT_JSON);
  CHECK(contains(text, "extra.yaml:8:26") && contains(text, "reduce(SQ_WAVS,sum)"));
  CHECK(!contains(text, "\033"));
  CHECK(contains(json, "\"rule\": \"unknown-counter\""));

  countercheck_context* loaded = NULL;
  CHECK(countercheck_report_accepted_text(report, NULL) == NULL);
  CHECK(countercheck_context_from_report(report, &loaded) == COUNTERCHECK_HAS_ERRORS);
  CHECK(loaded == NULL);
  countercheck_report_free(report);
}

static void replacing_drops_the_table(const countercheck_context* context) {
  static const char text[] = HEADER WAVES;
  countercheck_report* report = NULL;
  CHECK_OK(countercheck_check(context, text, strlen(text), "x", COUNTERCHECK_REPLACE, &report));
  CHECK(has_rule(report, "unknown-counter"));
  countercheck_report_free(report);
}

/* The accepted text has `kept`, lacks `removed`, and needs no second cleaning. */
static void expect_removal(const countercheck_context* context, const char* text, const char* kept,
                           const char* removed) {
  countercheck_report* report = report_on(context, text);
  CHECK(has_rule(report, "duplicate-counter") || has_rule(report, "conflicting-duplicate"));
  CHECK(countercheck_report_error_count(report) == 0);
  size_t size = 0;
  const char* accepted = countercheck_report_accepted_text(report, &size);
  CHECK(contains(accepted, kept) && !contains(accepted, removed));
  CHECK(size == strlen(accepted));

  countercheck_report* again = report_on(context, accepted);
  CHECK(countercheck_report_diagnostic_count(again) == 0);
  CHECK(equals(countercheck_report_accepted_text(again, NULL), accepted));
  countercheck_report_free(again);
  countercheck_report_free(report);
}

static void duplicates_are_removed(const countercheck_context* context) {
  expect_removal(context, HEADER WAVES CYCLES WAVES, "CYCLES", "no such text");
  expect_removal(context, HEADER WAVES COUNTER("WAVES", "reduce(SQ_WAVES,max)"), "sum", "max");
  expect_removal(context, HEADER COUNTER("FETCH_SIZE", "reduce(SQ_WAVES,sum)") CYCLES, "CYCLES",
                 "FETCH_SIZE");
  /* Only the architecture that is taken goes. */
  expect_removal(context,
                 HEADER WAVES COUNTER_FOR("gfx90a, gfx942", "WAVES", "reduce(SQ_WAVES,max)"),
                 "gfx90a", "no such text");
}

static void a_text_of_duplicates_alone_still_loads(const countercheck_context* context) {
  countercheck_report* report =
      report_on(context, HEADER COUNTER("FETCH_SIZE", "reduce(SQ_WAVES,sum)"));
  const char* accepted = countercheck_report_accepted_text(report, NULL);
  CHECK(accepted != NULL && !contains(accepted, "FETCH_SIZE"));
  countercheck_report* again = report_on(context, accepted);
  CHECK(countercheck_report_error_count(again) == 0);
  countercheck_report_free(again);
  countercheck_report_free(report);
}

int main(void) {
  countercheck_context* context = context_for("MI300X", "7.0");
  clean_text_is_accepted_as_it_is(context);
  an_error_is_described(context);
  replacing_drops_the_table(context);
  duplicates_are_removed(context);
  a_text_of_duplicates_alone_still_loads(context);
  countercheck_context_free(context);
  return 0;
}
