/* The products and copies that the tuner times. */
#include "opencl/tune/probe.h"

#include "base/log.h"
#include "opencl/runtime/workspace.h"
#include "opencl/transfer/staging.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 3, MOST_CALLS = 100, BUS_BYTES = 64 << 20 };
#define ROUND_SECONDS 0.02

/* A large product is one that takes at least this long. */
#define LARGE_SECONDS 0.002
enum { LEAST_ORDER = 256, LARGEST_ORDER = 4096 };

static anyblas_status run(ab_exec *exec, const ab_call *call)
{
    ab_begin_workspace(exec);
    return ab_run_staged(exec, call);
}

/* Small integers, so that repeated products stay finite. */
static void fill(anyblas_type type, char *memory, int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        ab_store(type, memory + i * ab_types[type].size,
                 (double)((i * INT64_C(2654435761) >> 13) % 9 - 4));
}

static anyblas_status time_calls(ab_exec *exec, const ab_call *call, int calls, double *seconds)
{
    const double start = ab_seconds();

    for (int i = 0; i < calls; i++)
        AB_TRY(run(exec, call));
    AB_TRY(ab_cl(clFinish(exec->queue->id), "queued work"));
    *seconds = (ab_seconds() - start) / calls;
    return ANYBLAS_OK;
}

/* The time of a first call decides how many calls make a round. */
static anyblas_status time_rounds(ab_exec *exec, const ab_call *call, double *least)
{
    AB_TRY(time_calls(exec, call, 1, least));
    const int calls = (int)fmin(ceil(ROUND_SECONDS / *least), MOST_CALLS);
    for (int round = 0; round < ROUNDS; round++) {
        double seconds = 0;
        AB_TRY(time_calls(exec, call, calls, &seconds));
        *least = fmin(*least, seconds);
    }
    return ANYBLAS_OK;
}

anyblas_status ab_time_gemm(ab_exec *exec, anyblas_type type, int64_t m, int64_t n, int64_t k,
                            double *flops)
{
    char pattern[128];
    const int64_t bytes =
        ab_round_up((m * k + k * n + m * n) * ab_types[type].size, sizeof pattern);
    double seconds = INFINITY;
    cl_mem memory;

    AB_TRY(ab_create_memory(exec, bytes, &memory));
    const ab_operand whole = {.type = type, .device = memory};
    const ab_call call = {.operation = AB_GEMM,
                          .alpha = 1,
                          .a = ab_general(&whole, m * n, m, k, 1, m),
                          .b = ab_general(&whole, m * n + m * k, k, n, 1, k),
                          .c = ab_general(&whole, 0, m, n, 1, m)};
    fill(type, pattern, (int64_t)sizeof pattern / ab_types[type].size);
    anyblas_status status =
        ab_cl(clEnqueueFillBuffer(exec->queue->id, memory, pattern, sizeof pattern, 0,
                                  (size_t)bytes, 0, NULL, NULL),
              "filling the operands");
    if (!status)
        status = time_rounds(exec, &call, &seconds);
    clReleaseMemObject(memory);
    *flops = 2 * (double)(m * n * k) / seconds;
    return status;
}

anyblas_status ab_time_large_gemm(ab_exec *exec, anyblas_type type, int64_t *order, double *flops)
{
    for (int64_t n = LEAST_ORDER;; n *= 2) {
        const int64_t next_bytes = 3 * (2 * n) * (2 * n) * ab_types[type].size;
        AB_TRY(ab_time_gemm(exec, type, n, n, n, flops));
        if (2 * pow((double)n, 3) >= *flops * LARGE_SECONDS || n >= LARGEST_ORDER ||
            next_bytes > ab_scratch_limit(exec)) {
            *order = n;
            return ANYBLAS_OK;
        }
    }
}

anyblas_status ab_time_bus(ab_exec *exec, double *rate)
{
    const int64_t count = BUS_BYTES / sizeof(float);
    ab_operand on_host = ab_general(&(ab_operand){.type = ANYBLAS_F32}, 0, count, 1, 1, count);
    ab_operand on_device = on_host;
    double seconds = INFINITY;
    cl_mem memory;

    AB_TRY(ab_give_memory(&on_host, count));
    memset(on_host.host, 1, BUS_BYTES);
    anyblas_status status = ab_create_memory(exec, BUS_BYTES, &memory);
    if (!status) {
        on_device.device = memory;
        const ab_call copy = ab_copy_call(&on_host, &on_device);
        status = time_rounds(exec, &copy, &seconds);
        clReleaseMemObject(memory);
    }
    free(on_host.host);
    *rate = BUS_BYTES / seconds;
    return status;
}
