/* Running a call on its backend, falling back to the CPU, and recording its route and time. */
#include "route/dispatch.h"

#include "base/log.h"
#include "base/priority.h"
#include "call/group.h"
#include "route/choice.h"
#include "route/out_of_core.h"
#include "route/warm_up.h"

#include <stdlib.h>

static _Thread_local anyblas_route last_route = {"none", "no operation has run", .kernel = ""};
static _Thread_local ab_verdicts last_verdicts; /* of a call that is being logged */

anyblas_route anyblas_last_route(void)
{
    return last_route;
}

/* Assigned whole, the route would be built on the stack, and its copy would wait for that. */
void ab_note_fast_path(const anyblas_context *ctx)
{
    anyblas_route *last = &last_route;
    const anyblas_route route = ab_small_route(ctx);

    last->backend = route.backend, last->reason = route.reason, last->kernel = route.kernel;
}

static anyblas_status run_on_device(anyblas_context *ctx, const ab_call *call, ab_outcome *outcome)
{
    const ab_settings settings = ab_settings_for(ctx, call);

    outcome->kernel = "", outcome->set_up = outcome->no_kernel = outcome->started = false;
    outcome->verdicts = (ab_verdicts){0};
    return ab_opencl.run(ctx->device, call, &settings, outcome);
}

anyblas_status ab_move(anyblas_context *ctx, const ab_operand *from, const ab_operand *to)
{
    const ab_call call = ab_copy_call(from, to);
    ab_outcome outcome;

    if (!ab_touches_device(&call))
        return ab_cpu.run(&call);
    const anyblas_status status = run_on_device(ctx, &call, &outcome);
    return status && outcome.no_kernel ? ab_opencl.run_on_host(ctx->device, &call, ab_cpu.run)
                                       : status;
}

static anyblas_status allocate_host_copy(const ab_operand *a, ab_operand *copy)
{
    *copy = ab_runs_across(a) ? ab_general(a, 0, a->rows, a->cols, a->cols, 1)
                              : ab_general(a, 0, a->rows, a->cols, 1, a->rows);
    const int64_t each = ab_saturate(a->rows, a->cols, 0);
    copy->count = a->count, copy->batch_step = a->count > 1 ? each : 0;
    return ab_give_memory(copy, ab_saturate(each, a->count, 0));
}

anyblas_status ab_fetch(anyblas_context *ctx, const ab_operand *a, ab_operand *copy)
{
    AB_TRY(allocate_host_copy(a, copy));
    const anyblas_status status = ab_is_empty(a) ? ANYBLAS_OK : ab_move(ctx, a, copy);
    if (status != ANYBLAS_OK) {
        free(copy->host);
        copy->host = NULL;
    }
    return status;
}

/* For a conversion or a mixed dot between a device without FP64 and the host. Neither reads c. */
static anyblas_status run_on_host_copies(anyblas_context *ctx, const ab_call *call)
{
    ab_call on_host = *call;
    ab_operand a = {0}, b = {0}, c = {0};
    anyblas_status status = ANYBLAS_OK;

    if (call->a.device && !(status = ab_fetch(ctx, &call->a, &a)))
        on_host.a = a;
    if (!status && call->b.device && !(status = ab_fetch(ctx, &call->b, &b)))
        on_host.b = b;
    if (!status && call->c.device && !(status = allocate_host_copy(&call->c, &c)))
        on_host.c = c;
    if (!status)
        status = ab_cpu.run(&on_host);
    if (!status && call->c.device)
        status = ab_move(ctx, &c, &call->c);
    free(a.host), free(b.host), free(c.host);
    return status;
}

/* Under `auto`, a call that does not go to the device goes where it would have without AnyBLAS. */
static bool has_provider(const anyblas_context *ctx, const ab_call *call)
{
    return call->provider && ctx->choice.mode == AB_AUTO;
}

static anyblas_status run_on_cpu(anyblas_context *ctx, const ab_call *call)
{
    if (ab_touches_device(call) && ab_has(call, AB_LAPACK))
        return ab_opencl.run_on_host(ctx->device, call, ab_cpu.run);
    if (!has_provider(ctx, call))
        return ab_touches_device(call) ? run_on_host_copies(ctx, call) : ab_cpu.run(call);
    call->provider->run(call->provider->arguments);
    call->provider->has_run = true;
    return ANYBLAS_OK;
}

/* A provider can only start over, so OpenBLAS finishes a result that is half written. */
static anyblas_status run_term(void *self, const ab_call *term)
{
    (void)self;
    AB_TRY(ab_cpu.load());
    return ab_cpu.run(term);
}

/* Under `opencl` the CPU takes over only a call for which the driver has no kernel; a result that
 * is half written, and so could not be computed again; a factorization, whose steps may be that; or
 * a call that merely moves elements, and so has no use for the device's memory. On buffers,
 * it takes over only if nothing is written yet, and a kernel is lacking, or room for a
 * factorization. */
static bool may_fall_back(const anyblas_context *ctx, const ab_call *call, anyblas_status status,
                          const ab_outcome *outcome)
{
    if (ab_touches_device(call))
        return !outcome->started &&
               (outcome->no_kernel || (status == ANYBLAS_ERROR_MEMORY && ab_has(call, AB_LAPACK)));
    return ctx->choice.mode == AB_AUTO || ctx->drop_in || outcome->no_kernel || outcome->started ||
           ab_has(call, AB_LAPACK | AB_NO_ARITHMETIC) ||
           (status == ANYBLAS_ERROR_MEMORY && ab_has(call, AB_REARRANGES));
}

static anyblas_status run_in_panels(anyblas_context *ctx, const ab_call *call, anyblas_route *route)
{
    const char *why_cpu;
    const anyblas_status status = ab_run_out_of_core(ctx, call, &why_cpu);

    route->kernel = "lapack in panels";
    if (why_cpu)
        *route = (anyblas_route){ab_cpu_name, why_cpu, .kernel = ""};
    return status;
}

/* Sets *typical to false if the call's time says nothing of the next one's. */
static anyblas_status try_device(anyblas_context *ctx, const ab_call *call, anyblas_route *route,
                                 bool *typical)
{
    ab_outcome outcome;
    const anyblas_status status = run_on_device(ctx, call, &outcome);
    const bool out_of_memory = status == ANYBLAS_ERROR_MEMORY;

    last_verdicts = outcome.verdicts;
    route->kernel = outcome.kernel, *typical = status || !outcome.set_up;
    if (out_of_memory && !outcome.started && ab_can_go_out_of_core(call) &&
        (!has_provider(ctx, call) || ab_probe(ctx, call).has_room))
        return run_in_panels(ctx, call, route);
    if (status == ANYBLAS_OK || !may_fall_back(ctx, call, status, &outcome))
        return status;
    if (ctx->drop_in && !outcome.no_kernel && !(out_of_memory && ctx->choice.mode == AB_AUTO))
        ab_warn_once();
    *route = (anyblas_route){ab_cpu_name,
                             outcome.no_kernel ? "the driver has no usable kernel"
                             : out_of_memory   ? "no room on the device"
                                               : "the device failed",
                             .kernel = ""};
    if (ab_touches_device(call))
        return ab_opencl.run_on_host(ctx->device, call, ab_cpu.run);
    return outcome.started ? ab_run_rest(&outcome.progress, (ab_runner){run_term, NULL})
                           : run_on_cpu(ctx, call);
}

static anyblas_status route_and_run(anyblas_context *ctx, ab_call *call)
{
    ab_forecast forecast;
    anyblas_status status;
    bool typical = true;

    if (!ab_simplify(call)) {
        last_route = (anyblas_route){"none", "nothing to do", .kernel = ""};
        return has_provider(ctx, call) ? run_on_cpu(ctx, call) : ANYBLAS_OK;
    }
    forecast.routine = NULL;
    anyblas_route route = ab_choose(ctx, call, &forecast);
    const int backend = route.backend == ab_cpu_name ? AB_ON_CPU : AB_ON_DEVICE;
    const bool beside_warm_up = forecast.routine && backend == AB_ON_CPU && ctx->warm_ups;
    const bool was_open = ctx->searched;
    const int64_t begun = beside_warm_up ? ab_begin_serving() : 0;
    const double start = forecast.routine ? ab_seconds() : 0;
    if (backend == AB_ON_DEVICE)
        status = try_device(ctx, call, &route, &typical);
    else
        status = run_on_cpu(ctx, call);
    if (forecast.routine && typical) {
        const double seconds = ab_seconds() - start;
        ab_record_time(&forecast, backend, seconds);
        if (beside_warm_up)
            ab_end_serving(begun, seconds, !was_open);
    }
    last_route = route;
    return status;
}

/* Products that the device cannot take together, or has no room to list, go one by one. */
static anyblas_status run_group(anyblas_context *ctx, const ab_call *call)
{
    if (ab_is_resident(call)) {
        ab_outcome outcome;
        const anyblas_status status = run_on_device(ctx, call, &outcome);
        last_route = (anyblas_route){ab_opencl_name, "the operands are on the device",
                                     .kernel = outcome.kernel};
        if (!status || outcome.started || !(outcome.no_kernel || status == ANYBLAS_ERROR_MEMORY))
            return status;
    }
    for (int64_t i = 0; i < call->product_count; i++) {
        ab_call product = ab_product_call(call, &call->products[i]);
        AB_TRY(route_and_run(ctx, &product));
    }
    return ANYBLAS_OK;
}

static anyblas_status run(anyblas_context *ctx, ab_call *call)
{
    return call->products ? run_group(ctx, call) : route_and_run(ctx, call);
}

static ab_logged_call as_logged(const ab_call *call)
{
    const ab_operand *c = ab_has(call, AB_SIZED_BY_A) ? &call->a : &call->c;
    const int dimensions = ab_operations[call->operation].dimensions;

    return (ab_logged_call){call->symbol,
                            call->name,
                            ab_type_of(call),
                            dimensions,
                            {c->rows, c->cols, call->a.cols},
                            call->products ? call->product_count : c->count,
                            {0}};
}

anyblas_status ab_dispatch(anyblas_context *ctx, ab_call *call)
{
    const unsigned log = ctx->log;

    if (!(log & AB_LOG_EACH_CALL))
        return run(ctx, call);

    ab_logged_call asked = as_logged(call);
    const double start = ab_seconds();
    last_verdicts = (ab_verdicts){0};
    anyblas_status status = run(ctx, call);
    asked.verdicts = last_verdicts;
    if (log & ANYBLAS_LOG_SUMMARY && status == ANYBLAS_OK && last_route.backend == ab_opencl_name)
        status = ab_opencl.wait(ctx->device);
    ab_log_call(log, &asked, &last_route, status, start);
    return status;
}
