/* Getting a device ready in the background, while the CPU serves the calls. */
#ifndef AB_ROUTE_WARM_UP_H
#define AB_ROUTE_WARM_UP_H

#include "route/context.h"

/* What a call on host operands would find on the context's open device. */
typedef struct {
    bool not_ready; /* it would have to build something */
    bool has_room;  /* for the call, or for some of its panels */
} ab_readiness;

ab_readiness ab_probe(anyblas_context *ctx, const ab_call *call);

/* Starts to open the context's device, if need be, and to build what the call needs on it. If some
 * other warm-up is running, it does nothing, and a later call asks again. */
void ab_warm_up(anyblas_context *ctx, const ab_call *call, ab_routine_timings *routine);

#endif
