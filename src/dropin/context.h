/* The state that the drop-in's functions share: one context, and the provider of the current call.
 */
#ifndef AB_DROPIN_CONTEXT_H
#define AB_DROPIN_CONTEXT_H

#include "base/log.h"
#include "call/call.h"

#include <stdatomic.h>

#pragma GCC visibility push(hidden)

/* The provider of the call that this thread is making under `anyblas run`, or NULL. */
extern _Thread_local ab_provider *ab_current_provider;

/* Set once fast paths need no preparation: the context is open, allows them, and does not log. */
extern atomic_bool ab_fast_paths_ready;

/* Opens at the first call, and stays open. Under `auto` this does not load OpenBLAS. */
anyblas_context *ab_drop_in_context(void);

/* Before that first call, gives it a context to use instead of opening one. */
void ab_share_context(anyblas_context *ctx);

/* These two bracket a fast path while ab_fast_paths_ready is false. The first loads OpenBLAS and
 * notes the time, or returns false if the call may take none. The second logs it, and is true. */
bool ab_begin_fast_path(void);
bool ab_end_fast_path(const ab_logged_call *call);

/* Logs a call that ran on the CPU without a call record, if the log is on. With no `reason`, it was
 * too small for a device. The context must be open. */
void ab_log_cpu_call(const ab_logged_call *call, const char *reason, double start);

/* Runs a call of the entry point `symbol`. Aborts if no backend can. */
void ab_run_drop_in(const char *symbol, ab_call *call);

/* The same for level 2 with a vector longer than ANYBLAS_MAX_ORDER, which only the CPU takes. */
void ab_run_long_level2(const char *symbol, ab_call *call);

/* Aborts on a failure. The BLAS returns no status, so the alternative is a wrong result. */
void ab_must_succeed(anyblas_status status);

#pragma GCC visibility pop

#endif
