/* Timing gemm, with the variants that the device now lists, and timing the bus. */
#ifndef AB_OPENCL_TUNE_PROBE_H
#define AB_OPENCL_TUNE_PROBE_H

#include "opencl/runtime/device.h"

/* Sets *flops to the best rate of a few rounds of an m x n x k product. */
anyblas_status ab_time_gemm(ab_exec *exec, anyblas_type type, int64_t m, int64_t n, int64_t k,
                            double *flops);

/* The same for a large square product: the first, from order 256 up, that keeps the device busy or
 * is the largest within the memory cap. Sets *order to that one's. */
anyblas_status ab_time_large_gemm(ab_exec *exec, anyblas_type type, int64_t *order, double *flops);

/* Sets *rate to the best bytes a second of copies from ordinary host memory. */
anyblas_status ab_time_bus(ab_exec *exec, double *rate);

#endif
