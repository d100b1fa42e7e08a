/* The rules that send a call to the CPU or to the device, in the order in which they apply. */
#include "route/choice.h"

#include "base/loader.h"

const char ab_cpu_name[] = "cpu", ab_opencl_name[] = "opencl";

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

static anyblas_route choose_by_cost(anyblas_context *ctx, const ab_call *call,
                                    ab_forecast *forecast)
{
    const ab_settings settings = ab_settings_for(ctx, call);
    const ab_rates rates = ab_opencl.rates(ctx->device, &settings);
    anyblas_route route = {.kernel = ""};

    *forecast = ab_forecast_call(&ctx->history, call, &rates);
    route.backend = ab_pays(&ctx->history, forecast, &route.reason) ? ab_opencl_name : ab_cpu_name;
    return route;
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
    if (free_to_choose && !ctx->searched) {
        *forecast = ab_forecast_call(&ctx->history, call, NULL);
        if (!ab_repays_opening(&ctx->history, forecast, &reason))
            return on_cpu(reason);
    }
    /* Drivers load libraries when they open a device, and when they build a kernel. */
    if (!resident && (!ctx->searched || ctx->device) && !ab_loader_is_free())
        return on_cpu("a library is being loaded");
    if (!ab_device_of(ctx))
        return on_cpu("no GPU");
    if (!ctx->facts.fp64 && (ab_is_double(call->a.type) || ab_is_double(call->c.type)))
        return on_cpu("the device has no FP64");
    if (free_to_choose && !ab_is_double(ab_type_of(call)) && ab_opencl.flushes_floats(ctx->device))
        return on_cpu("the device has no subnormal floats");
    if (free_to_choose)
        return choose_by_cost(ctx, call, forecast);
    return (anyblas_route){ab_opencl_name,
                           ctx->choice.mode == AB_AUTO ? "an operand is on the device" : "as asked",
                           .kernel = ""};
}
