/* Running a call on the backend that is chosen for it, or on the CPU if that fails. */
#ifndef AB_ROUTE_DISPATCH_H
#define AB_ROUTE_DISPATCH_H

#include "call/call.h"

/* Simplifies a checked call, runs it where it belongs, and logs it. */
AB_SHARED anyblas_status ab_dispatch(anyblas_context *ctx, ab_call *call);

/* Records the route of a call that took a fast path. */
void ab_note_fast_path(const anyblas_context *ctx);

/* A copy for the library's own use: unlogged, and on the CPU if it can be. */
anyblas_status ab_move(anyblas_context *ctx, const ab_operand *from, const ab_operand *to);

/* Reads one matrix into a general one in fresh host memory. The caller frees copy->host. */
anyblas_status ab_fetch(anyblas_context *ctx, const ab_operand *a, ab_operand *copy);

#endif
