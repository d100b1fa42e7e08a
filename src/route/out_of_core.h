/* Factorizations of host matrices that do not fit on the device. */
#ifndef AB_ROUTE_OUT_OF_CORE_H
#define AB_ROUTE_OUT_OF_CORE_H

#include "route/context.h"

/* Whether a call for which the device had no room is worth cutting into steps. */
bool ab_can_go_out_of_core(const ab_call *call);

/* Hands the runner the halves of such a batch, or the steps of one member's algorithm. */
anyblas_status ab_divide_call(const ab_call *call, ab_runner runner);

/* Runs such a call, and sets *why_cpu to NULL if the device did its share. */
anyblas_status ab_run_out_of_core(anyblas_context *ctx, const ab_call *call, const char **why_cpu);

#endif
