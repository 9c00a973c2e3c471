/* countercheck_evaluate allocates nothing. */
#include <stdlib.h>

#include "testing.h"

/* A sanitizer has a malloc of its own, which this program must not replace. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || !defined(__GLIBC__)
#define CANNOT_COUNT
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define CANNOT_COUNT
#endif
#endif

#ifdef CANNOT_COUNT

int main(void) { return 77; /* Skipped. */ }

#else

static volatile size_t allocations;

void* __libc_malloc(size_t size);

/* C++'s operator new comes here too. */
__attribute__((visibility("default"))) void* malloc(size_t size) {
  ++allocations;
  return __libc_malloc(size);
}

int main(void) {
  static const char* const names[] = {
      "FETCH_SIZE", "SQ_WAVES", "reduce(SQ_WAVES,avr,[DIMENSION_XCC])",
      "select(SQ_WAVES,[DIMENSION_XCC=[1]])", "reduce(SQ_WAVES,max)/simd_count"};
  countercheck_context* context = context_for("MI300X", "7.0");
  CHECK(allocations > 0); /* So the library's allocations are seen. */
  for (size_t i = 0; i < COUNT_OF(names); ++i) {
    dispatch* run = dispatch_new(context, names[i]);
    const size_t before = allocations;
    for (int repeat = 0; repeat < 100; ++repeat) CHECK_OK(dispatch_evaluate(run));
    ++run->result_count;
    CHECK(dispatch_evaluate(run) == COUNTERCHECK_INVALID_ARGUMENT);
    CHECK(allocations == before);
    dispatch_free(run);
  }
  countercheck_context_free(context);
  return 0;
}

#endif
