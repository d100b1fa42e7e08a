/* A call's algorithm runs on the caller's own memory, until its panels fit on the device. Each of
 * those goes up and comes down once, and the products between them go through the pipeline. A step
 * that fails leaves the CPU what it needs to finish that step, so nothing is computed twice. */
#include "route/out_of_core.h"

#include "base/log.h"
#include "call/work.h"

typedef struct {
    anyblas_context *ctx;
    ab_settings settings;
    bool used_device, lost_device;
} progress;

bool ab_can_go_out_of_core(const ab_call *call)
{
    return ab_has(call, AB_LAPACK) && !ab_has(call, AB_NEEDS_WORKSPACE) &&
           (call->a.host || call->c.host) && (ab_order_of(call) > 1 || call->c.count > 1) &&
           !ab_is_too_small(ab_work_of(call));
}

anyblas_status ab_divide_call(const ab_call *call, ab_runner runner)
{
    const int64_t count = call->c.count;

    if (count == 1)
        return call->algorithm(call, runner);
    const ab_call first = ab_members_call(call, (ab_range){0, count / 2}),
                  second = ab_members_call(call, (ab_range){count / 2, count});
    AB_TRY(runner.run(runner.self, &first));
    return runner.run(runner.self, &second);
}

/* Exchanging rows needs no OpenBLAS, which a program under `anyblas run` may never have loaded. */
static anyblas_status run_on_cpu(void *self, const ab_call *step)
{
    const progress *p = self;

    if (!ab_has(step, AB_NO_ARITHMETIC))
        AB_TRY(ab_cpu.load());
    return ab_touches_device(step) ? ab_opencl.run_on_host(p->ctx->device, step, ab_cpu.run)
                                   : ab_cpu.run(step);
}

static anyblas_status run_step(void *self, const ab_call *step)
{
    progress *p = self;
    ab_outcome outcome = {.kernel = ""};

    if (p->lost_device || !ab_has(step, AB_LEVEL3 | AB_LAPACK))
        return run_on_cpu(p, step);
    const anyblas_status status = ab_opencl.run(p->ctx->device, step, &p->settings, &outcome);
    p->used_device |= !status;
    if (!status)
        return ANYBLAS_OK;
    if (status == ANYBLAS_ERROR_MEMORY && !outcome.started && ab_can_go_out_of_core(step))
        return ab_divide_call(step, (ab_runner){run_step, p});
    p->lost_device = status != ANYBLAS_ERROR_MEMORY && !outcome.no_kernel;
    if (ab_touches_device(step) && (p->lost_device || outcome.started))
        return status;
    if (p->lost_device && p->ctx->drop_in)
        ab_warn_once();
    return outcome.started ? ab_run_rest(&outcome.progress, (ab_runner){run_on_cpu, p})
                           : run_on_cpu(p, step);
}

anyblas_status ab_run_out_of_core(anyblas_context *ctx, const ab_call *call, const char **why_cpu)
{
    progress p = {ctx, .settings = ab_settings_for(ctx, call)};

    p.settings.raises_exceptions = false;
    const anyblas_status status = ab_divide_call(call, (ab_runner){run_step, &p});
    *why_cpu = p.lost_device ? "the device failed" : p.used_device ? NULL : "no room on the device";
    return status;
}
