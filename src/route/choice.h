/* The choice of a backend for each call. */
#ifndef AB_ROUTE_CHOICE_H
#define AB_ROUTE_CHOICE_H

#include "route/context.h"

/* The values of anyblas_route.backend, which are compared by address. */
AB_SHARED extern const char ab_cpu_name[];
extern const char ab_opencl_name[];

/* The route of a call that no device could run sooner. */
static inline anyblas_route ab_small_route(const anyblas_context *ctx)
{
    return (anyblas_route){ab_cpu_name, ctx->choice.mode == AB_CPU ? "as asked" : ab_too_little,
                           .kernel = ""};
}

/* Opens the device if need be. Sets *forecast if the cost model is consulted. */
anyblas_route ab_choose(anyblas_context *ctx, const ab_call *call, ab_forecast *forecast);

#endif
