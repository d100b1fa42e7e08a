/* Level 3 on host operands, a tile at a time, with copying, transfers and arithmetic overlapped. */
#ifndef AB_OPENCL_TRANSFER_PIPELINE_H
#define AB_OPENCL_TRANSFER_PIPELINE_H

#include "opencl/runtime/device.h"

typedef struct {
    ab_tiling tiling;
    int64_t entry_bytes;
    int entries; /* of the block cache */
} ab_pipeline_plan;

/* Plans a call for `available` bytes of staging buffers. Returns false if its blocks cannot be that
 * small. */
bool ab_plan_pipeline(const ab_profile *profile, const ab_call *call, int64_t available,
                      ab_pipeline_plan *plan);

/* If it fails after writing to host memory, it says in the call's outcome how far it got. */
anyblas_status ab_run_pipeline(const ab_exec *exec, const ab_pipeline_plan *plan);

#endif
