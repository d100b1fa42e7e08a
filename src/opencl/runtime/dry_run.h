/* Dry runs, for planners that launch several kernels on their result. Were a later one to fail its
 * check, the result would be half written, and the CPU could not take the call over. */
#ifndef AB_OPENCL_RUNTIME_DRY_RUN_H
#define AB_OPENCL_RUNTIME_DRY_RUN_H

#include "opencl/runtime/device.h"

typedef anyblas_status (*ab_planner)(ab_exec *exec, const ab_call *call);

/* Prepares all the planner's kernels, and launches none. A call like a recent one needs nothing. */
anyblas_status ab_dry_run(const ab_exec *exec, ab_planner plan, const ab_call *call);

/* Runs the planner, after such a dry run of it. */
anyblas_status ab_prepare_and_plan(ab_exec *exec, ab_planner plan, const ab_call *call);

#endif
