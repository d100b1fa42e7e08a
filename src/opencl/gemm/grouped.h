/* Running a group of products on one variant. */
#ifndef AB_OPENCL_GEMM_GROUPED_H
#define AB_OPENCL_GEMM_GROUPED_H

#include "opencl/gemm/model.h"

/* For a call of AB_GROUPED. Sets *started once a result may have been written. */
anyblas_status ab_run_grouped(ab_exec *exec, const ab_call *call, ab_gemm_choice choice,
                              bool *started);

#endif
