/* What the guard checks against. */
#ifndef COUNTERCHECK_GUARD_TARGET_H
#define COUNTERCHECK_GUARD_TARGET_H

#include <countercheck/countercheck.h>

/* A context for the ROCm that holds `sdk_symbol`, and for this machine's GPU or COUNTERCHECK_GPU.
 */
countercheck_status open_target(const void* sdk_symbol, int is_quiet,
                                countercheck_context** context);

#endif
