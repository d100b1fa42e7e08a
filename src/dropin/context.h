/* The state that the drop-in's functions share: one context, and the provider of the current call.
 */
#ifndef AB_DROPIN_CONTEXT_H
#define AB_DROPIN_CONTEXT_H

#include "call/call.h"

#include <stdatomic.h>

#pragma GCC visibility push(hidden)

/* The provider of the call that this thread is making under `anyblas run`, or NULL. */
extern _Thread_local ab_provider *ab_current_provider;

/* Set once a fast path needs no preparation: the context is open, allows them, and does not log. */
extern atomic_bool ab_fast_paths_ready;

/* Opens at the first call, and stays open. Under `auto` this does not load OpenBLAS. */
anyblas_context *ab_drop_in_context(void);

/* The two ends of a fast path while those are not ready. The first returns false if the call must
 * not take one, and the second logs it. */
bool ab_begin_fast_path(double *start);
void ab_end_fast_path(const char *symbol, int dimensions, const int64_t *shape, double start);

/* Logs a call that ran on the CPU without a call record, if the log is on. */
void ab_log_cpu_call(const char *symbol, int dimensions, const int64_t *shape, const char *reason,
                     double start);

/* Runs a call on that context, whatever fails. */
void ab_run_drop_in(ab_call *call);

/* ab_give_room, for callers that cannot fail. */
void ab_hold_drop_in(ab_operand *a, int64_t length, ab_room *room);

#pragma GCC visibility pop

#endif
