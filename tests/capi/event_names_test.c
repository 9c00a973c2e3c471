/* Event names, and PAPI's codes for the statuses. */
#include "testing.h"

#define ENGINE_4 "SQ_BUSY_CYCLES:DIMENSION_INSTANCE=0:DIMENSION_SHADER_ENGINE=4:device=0"

static void expect(const countercheck_context* context, const char* name,
                   countercheck_status status, const char* reason) {
  countercheck_error* error = NULL;
  if (countercheck_resolve_event(context, name, &error) != status) fail(__FILE__, __LINE__, name);
  CHECK(status == COUNTERCHECK_OK ? error == NULL
                                  : contains(countercheck_error_message(error), reason));
  countercheck_error_free(error);
  CHECK(countercheck_resolve_event(context, name, NULL) == status);
}

int main(void) {
  countercheck_context* context = context_for("MI300A", "6.4");
  expect(context, "rocp_sdk:::" ENGINE_4, COUNTERCHECK_OK, "");
  expect(context, ENGINE_4, COUNTERCHECK_OK, "");
  countercheck_context_free(context);

  /* From 7.0 engines are counted within an XCC, and the message says what to write instead. */
  context = context_for("MI300A", "7.0");
  expect(context, "rocp_sdk:::" ENGINE_4, COUNTERCHECK_NOT_FOUND, "DIMENSION_XCC=1");
  expect(context, "SQ_WAVES:DIMENSION_XCC=5", COUNTERCHECK_OK, "");
  expect(context, "SQ_WAVES:DIMENSION_XCC=6", COUNTERCHECK_NOT_FOUND, "DIMENSION_XCC");
  expect(context, "SQ_WAVS", COUNTERCHECK_NOT_FOUND, "SQ_WAVES");
  expect(context, "SQ_WAVES:DIMENSION_XCC=x", COUNTERCHECK_MALFORMED, "");
  expect(context, "", COUNTERCHECK_MALFORMED, "");
  countercheck_context_free(context);

  CHECK(countercheck_status_to_papi(COUNTERCHECK_OK) == 0);
  CHECK(countercheck_status_to_papi(COUNTERCHECK_NOT_FOUND) == -7);
  CHECK(countercheck_status_to_papi(COUNTERCHECK_MALFORMED) == -7);
  CHECK(countercheck_status_to_papi(COUNTERCHECK_OUT_OF_MEMORY) == -2);
  CHECK(countercheck_status_to_papi(COUNTERCHECK_INVALID_ARGUMENT) == -1);
  CHECK(countercheck_status_to_papi(COUNTERCHECK_BAD_TARGET) == -1);
  return 0;
}
