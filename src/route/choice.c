/* The rules that send a call to the CPU or to the device, in the order in which they apply. */
#include "route/choice.h"

#include "base/loader.h"
#include "route/warm_up.h"

const char ab_cpu_name[] = "cpu", ab_opencl_name[] = "opencl";
static const char getting_ready[] = "the GPU is getting ready";

static anyblas_route on_cpu(const char *reason)
{
    return (anyblas_route){ab_cpu_name, reason, .kernel = ""};
}

static bool partly_overlaps(const ab_operand *input, const ab_operand *output)
{
    return ab_overlap(input, output) && !ab_same_place(input, output);
}

/* Whether the result depends on the order of the writes, which only the drop-in lets pass. */
static bool is_sequential(const ab_call *call)
{
    const ab_operand *a = &call->a, *c = &call->c;

    if (ab_has(call, AB_MAPS) && !c->row_step)
        return true;
    if (ab_has(call, AB_WRITES_A))
        return !a->row_step || ab_overlap(a, c);
    if (ab_has(call, AB_OUT_OF_PLACE))
        return ab_overlap(a, c) || ab_overlap(&call->b, c);
    return call->operation != AB_TRANSPOSE &&
           (partly_overlaps(a, c) || partly_overlaps(&call->b, c));
}

static void forecast_call(anyblas_context *ctx, const ab_call *call, ab_forecast *forecast)
{
    const ab_settings settings = ab_settings_for(ctx, call);
    const bool is_open = ctx->searched && ctx->device;
    const ab_rates rates = is_open ? ab_opencl.rates(ctx->device, &settings) : (ab_rates){0};

    *forecast = ab_forecast_call(&ctx->history, call, is_open ? &rates : NULL);
}

/* Why a call is not to wait for a device that is closed or busy getting ready, or NULL. */
static const char *why_not_wait(anyblas_context *ctx, const ab_call *call, ab_forecast *forecast)
{
    const char *reason;

    forecast_call(ctx, call, forecast);
    if (ab_repays_waiting(forecast))
        return NULL;
    if (!ctx->warm_ups) {
        if (!ab_repays_opening(&ctx->history, forecast, &reason))
            return reason;
        ab_warm_up(ctx, call, forecast->routine);
    }
    return ctx->searched && ctx->device ? getting_ready : "a GPU is being looked for";
}

static anyblas_route choose_by_cost(anyblas_context *ctx, const ab_call *call,
                                    ab_forecast *forecast)
{
    const char *reason;

    forecast_call(ctx, call, forecast);
    if (!ab_pays(&ctx->history, forecast, &reason))
        return on_cpu(reason);
    if (ab_repays_waiting(forecast) || !ab_probe(ctx, call).not_ready)
        return (anyblas_route){ab_opencl_name, reason, .kernel = ""};
    ab_warm_up(ctx, call, forecast->routine);
    return on_cpu(getting_ready);
}

anyblas_route ab_choose(anyblas_context *ctx, const ab_call *call, ab_forecast *forecast)
{
    const bool resident = ab_touches_device(call),
               free_to_choose = ctx->choice.mode == AB_AUTO && !resident;
    const char *reason;

    if (ctx->choice.mode == AB_CPU || (free_to_choose && !ab_may_pay(call)))
        return ab_small_route(ctx);
    if (!resident && ab_why_no_driver())
        return on_cpu(ab_why_no_driver());
    if (ctx->drop_in && is_sequential(call))
        return on_cpu("the operands overlap");
    if (free_to_choose && (!ctx->searched || ctx->warm_ups) &&
        (reason = why_not_wait(ctx, call, forecast)))
        return on_cpu(reason);
    /* Drivers load libraries when they open a device, and when they build a kernel. */
    if (!resident && (!ctx->searched || ctx->device) && !ab_loader_is_free())
        return on_cpu("a library is being loaded");
    if (!ab_device_of(ctx))
        return on_cpu("no GPU");
    if ((reason = ab_why_unfit(ctx, call, free_to_choose)))
        return on_cpu(reason);
    if (free_to_choose)
        return choose_by_cost(ctx, call, forecast);
    return (anyblas_route){ab_opencl_name,
                           ctx->choice.mode == AB_AUTO ? "an operand is on the device" : "as asked",
                           .kernel = ""};
}
