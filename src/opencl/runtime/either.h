/* Choosing between one of NVIDIA's kernels and the plain ones that do the same work. */
#ifndef AB_OPENCL_RUNTIME_EITHER_H
#define AB_OPENCL_RUNTIME_EITHER_H

#include "opencl/runtime/dry_run.h"

typedef struct ab_either {
    ab_fast_kernel kernel;
    const char *name;
    ab_planner fast; /* returns ANYBLAS_ERROR_LIMIT for a call that it does not serve */
    ab_planner plain;
    const struct ab_either *next; /* if not NULL, it is tried in place of `plain` */
} ab_either;

/* Takes the fast planner, or the plain one if that fails before it has launched anything. Such a
 * failure counts towards retiring the fast kernel. */
anyblas_status ab_plan_either(ab_exec *exec, const ab_either *either, const ab_call *call);

#endif
