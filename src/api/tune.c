/* anyblas_tune: the CPU is timed here, and the device by its backend. */
#include "base/log.h"
#include "route/context.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_TUNING_SECONDS = 86400, PROBE_ORDER = 1024, PROBE_CALLS = 4 };

/* Sets *rate to the CPU's, as in ab_rates. */
static anyblas_status measure_cpu(double *rate)
{
    const int64_t n = PROBE_ORDER;
    double *zeros = calloc((size_t)(2 * n * n), sizeof *zeros);
    const ab_operand both = {.type = ANYBLAS_F64, .host = (char *)zeros};
    ab_call call = ab_start_call(AB_GEMM, 1, 0);
    double least = INFINITY;

    if (!zeros)
        return ab_fail(ANYBLAS_ERROR_MEMORY, "no host memory to time the CPU");
    call.a = call.b = ab_general(&both, 0, n, n, 1, n);
    call.c = ab_general(&both, n * n, n, n, 1, n);
    for (int i = 0; i < PROBE_CALLS; i++) {
        const double start = ab_seconds();
        ab_cpu.run(&call);
        least = fmin(least, ab_seconds() - start);
    }
    free(zeros);
    *rate = 2 * (double)(n * n * n) / least / ab_cpu.threads();
    return ANYBLAS_OK;
}

anyblas_status anyblas_tune(anyblas_context *ctx, double seconds, FILE *progress, FILE *report)
{
    if (!ctx)
        return ab_null("tune", "ctx");
    if (!(seconds > 0 && seconds <= MOST_TUNING_SECONDS))
        return ab_fail(ANYBLAS_ERROR_ARGUMENT,
                       "tune: seconds cannot be %g: use more than 0, and at most %d", seconds,
                       MOST_TUNING_SECONDS);
    if (!ab_device_of(ctx))
        return ab_fail(ANYBLAS_ERROR_NO_DEVICE, "tune: there is no device to tune: %s",
                       ab_reason_of(ctx));
    const ab_settings settings = ab_settings_of(ctx);
    double cpu;
    AB_TRY(ab_from("tune", measure_cpu(&cpu)));
    return ab_from("tune", ab_opencl.tune(ctx->device, &settings, seconds, cpu, progress, report));
}
