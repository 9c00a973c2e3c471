#include "loaded_sdk.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

void* find_real_load(void) {
  static const char name[] = "rocprofiler_load_counter_definition";
  static const char* const libraries[] = {"librocprofiler-sdk.so.1", "librocprofiler-sdk.so.0",
                                          "librocprofiler-sdk.so"};
  void* symbol = dlsym(RTLD_NEXT, name);
  /* RTLD_NEXT does not see an SDK that came in with a tool opened by dlopen. */
  for (size_t i = 0; symbol == NULL && i < sizeof libraries / sizeof *libraries; ++i) {
    void* library = dlopen(libraries[i], RTLD_LAZY | RTLD_NOLOAD);
    if (library == NULL) continue;
    symbol = dlsym(library, name);
    dlclose(library);
  }
  return symbol;
}

char* rocm_root_of(const void* symbol) {
  Dl_info library;
  if (dladdr(symbol, &library) == 0 || library.dli_fname == NULL) return NULL;
  char* path = realpath(library.dli_fname, NULL);
  /* The library is ROOT/lib/NAME. */
  for (int level = 0; path != NULL && level < 2; ++level) {
    char* slash = strrchr(path, '/');
    if (slash != NULL) slash[slash == path ? 1 : 0] = '\0';
  }
  return path;
}
