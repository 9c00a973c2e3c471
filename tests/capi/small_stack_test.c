/* Deep inputs on a thread with a 128 KiB stack. Some limit may refuse them; none may crash. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "testing.h"

enum { STACK_SIZE = 128 * 1024, CHAIN_LENGTH = 5000 };

/* Depths on both sides of the limits: just within one is the hardest on the stack. */
static const int depths[] = {16,  31,  32,  33,  60,  63,  64,  65,  100,  127,
                             128, 200, 250, 254, 255, 256, 257, 499, 1000, 20000};

/* The caller frees the text. */
static char* nested(const char* start, const char* open, const char* core, const char* close,
                    int depth) {
  char* text = NULL;
  size_t size = 0;
  FILE* stream = open_memstream(&text, &size);
  CHECK(stream != NULL);
  fputs(start, stream);
  for (int i = 0; i < depth; ++i) fputs(open, stream);
  fputs(core, stream);
  for (int i = 0; i < depth; ++i) fputs(close, stream);
  fclose(stream);
  return text;
}

/* Takes the counter T as far as the text allows, and frees the text. Whether it was evaluated. */
static int walk(const countercheck_context* context, char* text) {
  countercheck_report* report = report_on(context, text);
  free(text);
  CHECK(countercheck_report_render(report, COUNTERCHECK_FORMAT_TEXT) != NULL);
  CHECK(countercheck_report_render(report, COUNTERCHECK_FORMAT_JSON) != NULL);
  const int accepted = countercheck_report_accepted_text(report, NULL) != NULL;
  CHECK(accepted == (countercheck_report_error_count(report) == 0));
  if (accepted) {
    countercheck_context* loaded = NULL;
    CHECK_OK(countercheck_context_from_report(report, &loaded));
    dispatch* run = dispatch_new(loaded, "T");
    CHECK_OK(dispatch_evaluate(run));
    dispatch_free(run);
    countercheck_context_free(loaded);
  }
  countercheck_report_free(report);
  return accepted;
}

static void deep_yaml(const countercheck_context* context, int depth) {
  /* With a duplicate, so that the deep part is also written back. */
  static const char start[] = HEADER COUNTER("T", "SQ_WAVES") COUNTER("T", "SQ_WAVES") "deep:\n  ";
  walk(context, nested(start, "[", "x", "]", depth));
  walk(context, nested(start, "{a: ", "x", "}", depth));
  walk(context, nested(start, "- ", "x", "", depth));
  walk(context, nested(start, "[", "", "", depth));
}

static void deep_expressions(const countercheck_context* context, int depth) {
  static const char start[] = HEADER
      "  - name: T\n    description: d\n    definitions:\n"
      "    - architectures: [gfx942]\n      expression: ";
  static const char* const forms[][2] = {
      {"(", ")"}, {"(", ""}, {"reduce(", ",sum)"}, {"SQ_WAVES+(", ")"}, {"", "+SQ_WAVES"}};
  for (size_t i = 0; i < COUNT_OF(forms); ++i) {
    walk(context, nested(start, forms[i][0], "SQ_WAVES", forms[i][1], depth));

    char* expression = nested("", forms[i][0], "SQ_WAVES", forms[i][1], depth);
    countercheck_counter* counter = NULL;
    const countercheck_status status =
        countercheck_counter_new(context, expression, &counter, NULL);
    CHECK(status == COUNTERCHECK_OK || status == COUNTERCHECK_HAS_ERRORS);
    countercheck_counter_free(counter);
    free(expression);
  }
}

/* T is C1, C1 is C2 plus one, and so on down to `last`. */
static char* chain(const char* last) {
  char* text = NULL;
  size_t size = 0;
  FILE* stream = open_memstream(&text, &size);
  CHECK(stream != NULL);
  fputs(HEADER COUNTER("T", "C1"), stream);
  for (int i = 1; i < CHAIN_LENGTH; ++i) fprintf(stream, COUNTER("C%d", "C%d+1"), i, i + 1);
  fprintf(stream, COUNTER("C%d", "%s"), CHAIN_LENGTH, last);
  fclose(stream);
  return text;
}

static void* run_all(void* unused) {
  countercheck_context* context = context_for("MI300X", "7.0");
  for (size_t i = 0; i < COUNT_OF(depths); ++i) {
    deep_yaml(context, depths[i]);
    deep_expressions(context, depths[i]);
  }
  CHECK(walk(context, chain("reduce(SQ_WAVES,sum)")));
  CHECK(!walk(context, chain("T")));
  countercheck_context_free(context);
  return unused;
}

int main(void) {
  pthread_attr_t attributes;
  pthread_t thread;
  CHECK(pthread_attr_init(&attributes) == 0);
  CHECK(pthread_attr_setstacksize(&attributes, STACK_SIZE) == 0);
  CHECK(pthread_create(&thread, &attributes, run_all, NULL) == 0);
  CHECK(pthread_join(thread, NULL) == 0);
  pthread_attr_destroy(&attributes);
  return 0;
}
