/* Stands in for librocprofiler-sdk.so, and writes the text that it gets to received.yaml. */
#include "sdk.h"

#include <stdio.h>
#include <stdlib.h>

static int is_starting;

int rocprofiler_load_counter_definition(const char* yaml, size_t size, int flags) {
  if (yaml == NULL && size > 0) return 19;
  FILE* file = fopen("received.yaml", "wb");
  if (file == NULL) abort();
  if (size > 0) fwrite(yaml, 1, size, file);
  fclose(file);
  printf("flags %d\n", flags);
  const char* status = getenv("STAND_IN_STATUS");
  return status != NULL ? atoi(status) : 0;
}

/* An SDK that is half started must not be finalised. */
static void finalise(void) {
  if (is_starting) abort();
}

/* The real one, too, configures its tool from a constructor. */
__attribute__((constructor)) static void start(void) {
  atexit(finalise);
  is_starting = 1;
  rocprofiler_configure();
  is_starting = 0;
}
