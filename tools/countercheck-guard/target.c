#include "target.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "loaded_sdk.h"

static void print_log(countercheck_log_level level, const char* message, void* user_data) {
  (void)level;
  (void)user_data;
  fprintf(stderr, "countercheck-guard: %s\n", message);
}

static countercheck_status set_if_given(countercheck_options* options, countercheck_option option,
                                        const char* value) {
  return value == NULL ? COUNTERCHECK_OK : countercheck_options_set(options, option, value);
}

static countercheck_status open_for_gpu(const char* root, const char* gpu, int is_quiet,
                                        countercheck_context** context) {
  countercheck_options* options = NULL;
  countercheck_status status = countercheck_options_new(&options);
  if (!status && !is_quiet) {
    status = countercheck_options_set_log(options, COUNTERCHECK_LOG_WARN, print_log, NULL);
  }
  if (!status) status = set_if_given(options, COUNTERCHECK_OPTION_INSTALLED_ROOT, root);
  if (!status) {
    status =
        set_if_given(options, COUNTERCHECK_OPTION_METRICS_PATH, getenv("ROCPROFILER_METRICS_PATH"));
  }
  if (!status) status = set_if_given(options, COUNTERCHECK_OPTION_GPU, gpu);
  if (!status) status = countercheck_context_new(options, context, NULL);
  countercheck_options_free(options);
  return status;
}

countercheck_status open_target(const void* sdk_symbol, int is_quiet,
                                countercheck_context** context) {
  const char* gpu = getenv("COUNTERCHECK_GPU");
  const int is_local = gpu == NULL || *gpu == '\0' || strcasecmp(gpu, "local") == 0;
  char* root = rocm_root_of(sdk_symbol);
  countercheck_status status = open_for_gpu(root, is_local ? "local" : gpu, is_quiet, context);
  if (is_local && status == COUNTERCHECK_BAD_TARGET) {
    /* No GPU was found, so check for every architecture. */
    status = open_for_gpu(root, NULL, is_quiet, context);
  }
  free(root);
  return status;
}
