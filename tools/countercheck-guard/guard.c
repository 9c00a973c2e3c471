/* Checks counter definitions on their way into rocprofiler-sdk. See docs/integrations.md. */
#include <countercheck/countercheck.h>
#include <dlfcn.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "loaded_sdk.h"
#include "target.h"

/* ROCPROFILER_STATUS_ERROR and ROCPROFILER_COUNTER_FLAG_APPEND_DEFINITION. */
enum { SDK_STATUS_ERROR = 1, SDK_FLAG_APPEND = 2 };

/* Every child process loads the SDK and the same text again, and inherits the environment. */
static int parent_has_told(const char* yaml, size_t size) {
  uint64_t hash = 0;
  for (size_t i = 0; i < size; ++i) hash = hash * 131 + (unsigned char)yaml[i];
  char mark[24];
  snprintf(mark, sizeof mark, "%" PRIx64, hash);
  const char* told = getenv("COUNTERCHECK_GUARD_TOLD");
  if (told != NULL && strcmp(told, mark) == 0) return 1;
  /* The C library's own: bash has another setenv, which must not run before bash has started. */
  void* symbol = dlsym(RTLD_NEXT, "setenv");
  int (*set_variable)(const char*, const char*, int) = NULL;
  memcpy(&set_variable, &symbol, sizeof set_variable);
  if (set_variable != NULL) set_variable("COUNTERCHECK_GUARD_TOLD", mark, 1);
  return 0;
}

/* NULL if the guard cannot work, which is no reason to stop the program. */
static countercheck_report* check(const void* sdk_symbol, const char* yaml, size_t size, int flags,
                                  int is_quiet) {
  const int appends = flags == SDK_FLAG_APPEND;
  countercheck_context* context = NULL;
  countercheck_report* report = NULL;
  countercheck_status status = open_target(sdk_symbol, is_quiet, &context);
  if (status == COUNTERCHECK_OK) {
    /* The SDK is never told the file's name. */
    status =
        countercheck_check(context, yaml, size, appends ? "<extra counters>" : "<counter table>",
                           appends ? COUNTERCHECK_APPEND : COUNTERCHECK_REPLACE, &report);
  }
  if (status != COUNTERCHECK_OK && !is_quiet) {
    fprintf(stderr, "countercheck-guard: the counter definitions go on unchecked: %s\n",
            countercheck_last_error());
  }
  countercheck_context_free(context);
  return report;
}

/* Notes alone are not worth a line in every job's log. */
static void print_findings(const countercheck_report* report) {
  for (size_t i = 0; i < countercheck_report_diagnostic_count(report); ++i) {
    const countercheck_diagnostic* found = countercheck_report_diagnostic(report, i);
    if (countercheck_diagnostic_severity(found) == COUNTERCHECK_SEVERITY_NOTE) continue;
    const char* text = countercheck_report_render(report, COUNTERCHECK_FORMAT_TEXT);
    fprintf(stderr, "countercheck-guard: in the counter definitions given to the profiler:\n%s",
            text != NULL ? text : "");
    return;
  }
}

static int only_warns(void) {
  const char* mode = getenv("COUNTERCHECK_GUARD");
  return mode != NULL && strcmp(mode, "warn") == 0;
}

static void stop(const countercheck_report* report) {
  /* A closed pipe must not turn the exit into a signal. */
  sigset_t broken_pipe;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  sigprocmask(SIG_BLOCK, &broken_pipe, NULL);

  print_findings(report);
  fputs("countercheck-guard: stopping; set COUNTERCHECK_GUARD=warn to run anyway\n", stderr);
  fflush(stdout);
  fflush(stderr);
  /* Not exit: its handlers would finalise an SDK that is still starting up. */
  _exit(1);
}

__attribute__((visibility("default"))) int rocprofiler_load_counter_definition(const char* yaml,
                                                                               size_t size,
                                                                               int flags) {
  void* symbol = find_real_load();
  if (symbol == NULL) {
    fputs(
        "countercheck-guard: found no rocprofiler-sdk to pass the counter definitions to; "
        "preload the guard before it\n",
        stderr);
    return SDK_STATUS_ERROR;
  }
  load_function real_load;
  memcpy(&real_load, &symbol, sizeof real_load); /* ISO C has no cast for this. */

  if (yaml == NULL || size == 0) return real_load(yaml, size, flags);
  const int is_quiet = parent_has_told(yaml, size);
  countercheck_report* report = check(symbol, yaml, size, flags, is_quiet);
  if (report == NULL) return real_load(yaml, size, flags);
  if (countercheck_report_error_count(report) > 0 && !only_warns()) stop(report);
  if (!is_quiet) print_findings(report);

  size_t accepted_size = 0;
  const char* accepted = countercheck_report_accepted_text(report, &accepted_size);
  const int status =
      accepted != NULL ? real_load(accepted, accepted_size, flags) : real_load(yaml, size, flags);
  countercheck_report_free(report); /* The SDK has copied the text. */
  return status;
}
