/* Deciding when to retire a kernel that has an alternative. The caller holds the device's lock. */
#ifndef AB_OPENCL_RUNTIME_FAILURES_H
#define AB_OPENCL_RUNTIME_FAILURES_H

#include "call/backend.h"

/* The calls in a row in which a kernel has failed. It is zeroed when the kernel works. */
typedef struct {
    int count;
    int64_t latest_call;
} ab_failures;

/* Counts a failure in the call of this number. That is to be done only once the alternative has
 * worked, since otherwise the device may be the cause. Returns why the kernel must now be retired,
 * or NULL. */
const char *ab_count_failure(int64_t call, ab_failures *failures, bool unbuildable);

/* For a kernel that comes from this line of the tuning file, `warn_of_entry` prints the warning. */
void ab_warn_of_retirement(anyblas_type type, const char *kernel, const char *why, int line,
                           void (*warn_of_entry)(int line, const char *why));

#endif
