/* The search for the plain gemm kernels' tiles. */
#ifndef AB_OPENCL_TUNE_SEARCH_H
#define AB_OPENCL_TUNE_SEARCH_H

#include "opencl/tune/tuning.h"

/* Adds the tiles that beat the built-in ones to `found`, and leaves the device with the variants
 * that it had. `progress` may be NULL. */
anyblas_status ab_search_tiles(ab_exec *exec, double seconds, FILE *progress,
                               ab_tuning_results *found);

#endif
