/* Stands in for rocprofv3's tool library, and loads given.yaml; without that file, a null text. */
#include <stdio.h>
#include <stdlib.h>

#include "sdk.h"

void rocprofiler_configure(void) {
  static char text[1 << 16];
  FILE* file = fopen("given.yaml", "rb");
  const char* yaml = file != NULL ? text : NULL;
  const size_t size = file != NULL ? fread(text, 1, sizeof text, file) : 1;
  if (file != NULL) fclose(file);
  const char* flags = getenv("STAND_IN_FLAGS");
  printf("status %d\n",
         rocprofiler_load_counter_definition(yaml, size, flags != NULL ? atoi(flags) : 2));
  fflush(stdout);
}
