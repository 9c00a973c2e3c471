/* The rocprofiler-sdk that this process has loaded. */
#ifndef COUNTERCHECK_GUARD_LOADED_SDK_H
#define COUNTERCHECK_GUARD_LOADED_SDK_H

#include <stddef.h>

/* The SDK's status and flags are enums, so the guard builds without its headers. */
typedef int (*load_function)(const char* yaml, size_t size, int flags);

/* The address of the SDK's own rocprofiler_load_counter_definition, or NULL. */
void* find_real_load(void);

/* The ROCm root of the library that holds `symbol`, or NULL. The caller frees it. */
char* rocm_root_of(const void* symbol);

#endif
