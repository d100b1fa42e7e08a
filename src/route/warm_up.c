/* Dry runs of a call: one that only probes, and the background task that opens and builds. */
#include "route/warm_up.h"

#include "base/background.h"
#include "base/log.h"
#include "base/priority.h"
#include "route/out_of_core.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
    anyblas_context *ctx;
    ab_call call; /* whose operands may be gone by the time that it is used */
    ab_settings settings;
    ab_routine_timings *routine;
    bool probes;
    ab_readiness found;
} request;

/* It goes the way that the call would. A lack of room or of a usable kernel is no failure here,
 * since the call itself finds that at once. */
static anyblas_status prepare_step(void *self, const ab_call *step)
{
    request *r = self;
    ab_outcome outcome = {0};

    if (r->found.not_ready || !ab_has(step, AB_LEVEL3 | AB_LAPACK))
        return ANYBLAS_OK;
    const anyblas_status status =
        ab_opencl.prepare(r->ctx->device, step, &r->settings, r->probes, &outcome);
    r->found.not_ready = r->probes && outcome.not_ready;
    r->found.has_room |= status != ANYBLAS_ERROR_MEMORY;
    if (status == ANYBLAS_ERROR_MEMORY && ab_can_go_out_of_core(step))
        return ab_divide_call(step, (ab_runner){prepare_step, r});
    return status == ANYBLAS_ERROR_MEMORY || outcome.no_kernel ? ANYBLAS_OK : status;
}

/* An algorithm reads `info` to know whether to go on, so it gets one that says yes. */
static anyblas_status prepare(request *r)
{
    int64_t success = 0;
    ab_call call = r->call;

    if (call.info.type)
        call.info.host = (char *)&success, call.info.offset = call.info.batch_step = 0;
    return prepare_step(r, &call);
}

ab_readiness ab_probe(anyblas_context *ctx, const ab_call *call)
{
    request r = {ctx, *call, ab_settings_for(ctx, call), .probes = true};

    prepare(&r);
    return r.found;
}

static void finish(request *r)
{
    r->ctx->warm_ups--;
    ab_drop_context(r->ctx);
    free(r);
}

/* Runs the warm-up, and returns whether it failed. prepare_step passes over a lack of memory, so a
 * probe then checks that nothing was left unbuilt. */
static bool warm_up_fails(request *r)
{
    ab_await_gap();
    if (!ab_device_of(r->ctx) || ab_why_unfit(r->ctx, &r->call, true))
        return false;
    ab_await_gap();
    const anyblas_status status = prepare(r);
    r->probes = true;
    const bool is_ready = !status && !prepare(r) && !r->found.not_ready;
    return !is_ready && !ab_task_must_stop() && !ab_why_no_driver();
}

static void run(void *data)
{
    request *r = data;

    if (warm_up_fails(r)) {
        r->routine->failures++;
        r->routine->built = false;
        if (r->ctx->drop_in)
            ab_warn_once();
    }
    finish(r);
}

/* The fork handler is registered first, as for any use of a driver. */
void ab_warm_up(anyblas_context *ctx, const ab_call *call, ab_routine_timings *routine)
{
    const int program_errno = errno;
    request *r = ab_prepare_for_driver() ? NULL : malloc(sizeof *r);

    if (r) {
        *r = (request){ctx, *call, ab_settings_for(ctx, call), .routine = routine};
        r->call.provider = NULL;
        ctx->references++;
        ctx->warm_ups++;
        if (!ab_start_background_task(run, r))
            finish(r);
    }
    errno = program_errno;
}
