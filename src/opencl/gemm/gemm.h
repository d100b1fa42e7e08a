/* The planner of matrix products. */
#ifndef AB_OPENCL_GEMM_GEMM_H
#define AB_OPENCL_GEMM_GEMM_H

#include "opencl/runtime/device.h"

/* For AB_GEMM, AB_SYRK, AB_SYR2K and AB_TRMM, on device operands. */
anyblas_status ab_plan_gemm(ab_exec *exec, const ab_call *call);

#endif
