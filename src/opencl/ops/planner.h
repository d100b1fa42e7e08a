/* The planners, one for each kernel family. Each turns a call on device operands into launches, and
 * never waits. */
#ifndef AB_OPENCL_OPS_PLANNER_H
#define AB_OPENCL_OPS_PLANNER_H

#include "opencl/gemm/gemm.h"

/* Hands a call to the planner of its family. */
anyblas_status ab_plan(ab_exec *exec, const ab_call *call);

/* Whether matvec is nearer than gemv to the speed of memory on a general matrix: if its large
 * groups cover a column-major one in one full wave, for which gemv needs two launches; or if a real
 * row-major one has many long rows. */
bool ab_suits_matvec(const ab_exec *exec, const ab_call *call);

anyblas_status ab_plan_map(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_elementwise(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_convert(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_reduce(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_geam(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_transpose(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_gemv(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_matvec(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_symv(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_rank(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_syr2k(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_solve(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_geqrt(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_latrd(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_labrd(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_laed(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_singular(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_lapack(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_laswp(ab_exec *exec, const ab_call *call);
anyblas_status ab_plan_find_zero(ab_exec *exec, const ab_call *call);

/* The part of an AB_GEMV call that these rows and columns of its matrix make. */
anyblas_status ab_plan_window(ab_exec *exec, const ab_call *call, ab_range rows, ab_range cols);

#endif
