/* ANYBLAS_LOG's `calls` and `summary`, and the drop-in's warning. */
#ifndef AB_LOG_H
#define AB_LOG_H

#include "core/call.h"

/* From a clock that never goes back. */
double ab_seconds(void);

void ab_log_call(const ab_call *call, const anyblas_route *route, anyblas_status status);

/* Prints the last error, and that the CPU takes over, the first time in a process. */
void ab_warn_once(void);

/* Adds to the process's summary, which is printed at exit. */
void ab_tally(const ab_call *call, const anyblas_route *route, double seconds);

#endif
