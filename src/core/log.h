/* ANYBLAS_LOG's `calls` and `summary`. */
#ifndef AB_LOG_H
#define AB_LOG_H

#include "core/call.h"

/* From a clock that never goes back. */
double ab_seconds(void);

void ab_log_call(const ab_call *call, const anyblas_route *route, anyblas_status status);

/* Adds to the process's summary, which is printed at exit. */
void ab_tally(const ab_call *call, const anyblas_route *route, double seconds);

#endif
