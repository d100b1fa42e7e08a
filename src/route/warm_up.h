/* Getting a device ready in the background, while the CPU serves the calls. */
#ifndef AB_ROUTE_WARM_UP_H
#define AB_ROUTE_WARM_UP_H

#include "route/context.h"

/* Whether the context's open device can run a call on host operands without building anything. */
bool ab_is_ready_for(anyblas_context *ctx, const ab_call *call);

/* Starts to open the context's device, if need be, and to build what the call needs on it. If some
 * other warm-up is running, it does nothing, and a later call asks again. */
void ab_warm_up(anyblas_context *ctx, const ab_call *call, ab_routine_timings *routine);

#endif
