/* The monotonic clock. */
#ifndef AB_BASE_CLOCK_H
#define AB_BASE_CLOCK_H

#include <time.h>

/* Seconds since an arbitrary origin. */
static inline double ab_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
