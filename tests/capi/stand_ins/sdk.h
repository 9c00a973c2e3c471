/* The two functions by which rocprofiler-sdk and a tool meet. */
#ifndef COUNTERCHECK_STAND_IN_SDK_H
#define COUNTERCHECK_STAND_IN_SDK_H

#include <stddef.h>

int rocprofiler_load_counter_definition(const char* yaml, size_t size, int flags);
void rocprofiler_configure(void);

#endif
