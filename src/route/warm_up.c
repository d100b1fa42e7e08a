/* The background task that opens a device and makes a dry run of a call on it. */
#include "route/warm_up.h"

#include "base/background.h"
#include "base/log.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
    anyblas_context *ctx;
    ab_call call; /* whose operands may be gone by the time that it is used */
    ab_settings settings;
    ab_routine_timings *routine;
} request;

static void finish(request *r)
{
    r->ctx->warm_ups--;
    ab_drop_context(r->ctx);
    free(r);
}

static void run(void *data)
{
    request *r = data;
    ab_device *device = ab_device_of(r->ctx);

    if (device && !ab_why_unfit(r->ctx, &r->call, true) &&
        ab_opencl.prepare(device, &r->call, &r->settings) != ANYBLAS_OK && !ab_task_must_stop() &&
        !ab_why_no_driver()) {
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
        *r = (request){ctx, *call, ab_settings_for(ctx, call), routine};
        r->call.provider = NULL;
        ctx->references++;
        ctx->warm_ups++;
        if (!ab_start_background_task(run, r))
            finish(r);
    }
    errno = program_errno;
}
