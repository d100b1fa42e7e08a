/* Running a product on a chosen variant. */
#ifndef AB_OPENCL_GEMM_PRODUCT_H
#define AB_OPENCL_GEMM_PRODUCT_H

#include "opencl/gemm/model.h"

/* c must be column-major. Sets *started if c has been written, also after a failure. */
anyblas_status ab_run_product(ab_exec *exec, const ab_call *call, ab_gemm_choice choice,
                              bool *started);

#endif
