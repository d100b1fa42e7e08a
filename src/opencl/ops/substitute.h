/* The planners of a triangular solve in place that takes one launch. The triangle is on the left.
 */
#ifndef AB_OPENCL_OPS_SUBSTITUTE_H
#define AB_OPENCL_OPS_SUBSTITUTE_H

#include "opencl/runtime/device.h"

/* The most rows of a block, unless it is in a band that has at most AB_NARROW_BAND diagonals. */
enum { AB_SOLVE_BLOCK = 128, AB_NARROW_BAND = 64 };

/* The diagonal block in these rows. */
anyblas_status ab_solve_block(ab_exec *exec, const ab_call *call, ab_range rows);

/* The whole triangle, by NVIDIA's chain kernel; or ANYBLAS_ERROR_LIMIT if that does not suit. */
anyblas_status ab_solve_in_chains(ab_exec *exec, const ab_call *call);

#endif
