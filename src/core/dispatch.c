#include "core/dispatch.h"

#include "core/context.h"
#include "core/log.h"

#include <stdlib.h>

/* Host operands cross the bus in about the time that a many-core CPU takes for this many
 * multiply-adds an element. A square gemm passes it at n = 1500. */
#define BREAK_EVEN 500.0

static const char cpu[] = "cpu", opencl[] = "opencl";

static _Thread_local anyblas_route last_route = {"none", "no operation has run", ""};

anyblas_route anyblas_last_route(void)
{
    return last_route;
}

static bool touches_device(const ab_call *call)
{
    return call->a.device || call->b.device || call->c.device;
}

static bool pays(const ab_call *call)
{
    if (!ab_is_level3(call))
        return false;
    const double m = (double)call->c.rows, n = (double)call->c.cols, k = (double)call->a.cols;
    const double work = m * n * k * (ab_is_complex(call->c.type) ? 2 : 1);
    return work * (call->operation == AB_GEMM || call->operation == AB_SYR2K ? 1 : 0.5) >
           BREAK_EVEN * (m * k + k * n + m * n);
}

static bool clashes(const ab_operand *input, const ab_operand *output)
{
    return ab_overlap(input, output) && !ab_same_place(input, output);
}

/* Whether the result depends on the order of the writes, which only the drop-in lets pass. */
static bool is_sequential(const ab_call *call)
{
    const ab_operand *a = &call->a, *c = &call->c;

    if (call->operation <= AB_ROTATE && !c->row_step)
        return true;
    if (ab_writes_a(call))
        return !a->row_step || ab_overlap(a, c);
    if (call->operation >= AB_RANK1 && call->operation <= AB_SYR2K)
        return ab_overlap(a, c) || ab_overlap(&call->b, c);
    return call->operation != AB_TRANSPOSE && (clashes(a, c) || clashes(&call->b, c));
}

static anyblas_route choose(anyblas_context *ctx, const ab_call *call)
{
    const bool automatic = ctx->choice.mode == AB_AUTO, resident = touches_device(call);

    if (ctx->choice.mode == AB_CPU)
        return (anyblas_route){cpu, "as asked", ""};
    if (automatic && !resident && !pays(call))
        return (anyblas_route){cpu, "too little work to move the operands", ""};
    if (ctx->drop_in && is_sequential(call))
        return (anyblas_route){cpu, "the operands overlap", ""};
    if (!ab_device_of(ctx))
        return (anyblas_route){cpu, "no GPU", ""};
    if (!ctx->facts.fp64 && (ab_is_double(call->a.type) || ab_is_double(call->c.type)))
        return (anyblas_route){cpu, "the device has no FP64", ""};
    if (!automatic)
        return (anyblas_route){opencl, "as asked", ""};
    return (anyblas_route){
        opencl, resident ? "an operand is on the device" : "enough work to move the operands", ""};
}

static anyblas_status run_on_device(anyblas_context *ctx, const ab_call *call, const char **kernel)
{
    const ab_settings settings = ab_settings_of(ctx);
    return ab_opencl.run(ctx->device, call, &settings, kernel);
}

anyblas_status ab_move(anyblas_context *ctx, const ab_operand *from, const ab_operand *to)
{
    const ab_call call = ab_copy_call(from, to);
    const char *kernel;
    return touches_device(&call) ? run_on_device(ctx, &call, &kernel) : ab_cpu.run(&call);
}

static anyblas_status host_twin(const ab_operand *a, ab_operand *twin)
{
    *twin = ab_runs_across(a) ? ab_general(a, 0, a->rows, a->cols, a->cols, 1)
                              : ab_general(a, 0, a->rows, a->cols, 1, a->rows);
    return ab_give_memory(twin, ab_saturate(a->rows, a->cols, 0));
}

anyblas_status ab_fetch(anyblas_context *ctx, const ab_operand *a, ab_operand *copy)
{
    AB_TRY(host_twin(a, copy));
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
    ab_call here = *call;
    ab_operand a = {0}, b = {0}, c = {0};
    anyblas_status status = ANYBLAS_OK;

    if (call->a.device && !(status = ab_fetch(ctx, &call->a, &a)))
        here.a = a;
    if (!status && call->b.device && !(status = ab_fetch(ctx, &call->b, &b)))
        here.b = b;
    if (!status && call->c.device && !(status = host_twin(&call->c, &c)))
        here.c = c;
    if (!status)
        status = ab_cpu.run(&here);
    if (!status && call->c.device)
        status = ab_move(ctx, &c, &call->c);
    free(a.host), free(b.host), free(c.host);
    return status;
}

static anyblas_status run(anyblas_context *ctx, const ab_call *call, anyblas_route *route)
{
    if (route->backend == cpu)
        return touches_device(call) ? run_on_host_copies(ctx, call) : ab_cpu.run(call);

    const anyblas_status status = run_on_device(ctx, call, &route->kernel);
    const bool short_of_room = status == ANYBLAS_ERROR_MEMORY;
    /* A transposition in place exists to need little memory, so it is never refused for that. */
    const bool may_leave = ctx->choice.mode == AB_AUTO || ctx->drop_in ||
                           (short_of_room && call->operation == AB_TRANSPOSE);
    if (status == ANYBLAS_OK || touches_device(call) || !may_leave)
        return status;
    if (ctx->drop_in && !(short_of_room && ctx->choice.mode == AB_AUTO))
        ab_warn_once();
    *route =
        (anyblas_route){cpu, short_of_room ? "no room on the device" : "the device failed", ""};
    return ab_cpu.run(call);
}

static anyblas_status route_and_run(anyblas_context *ctx, ab_call *call)
{
    anyblas_route route = {"none", "nothing to do", ""};
    anyblas_status status = ANYBLAS_OK;

    if (ab_simplify(call)) {
        route = choose(ctx, call);
        status = run(ctx, call, &route);
    }
    last_route = route;
    return status;
}

anyblas_status ab_dispatch(anyblas_context *ctx, ab_call *call)
{
    const unsigned log = ctx->log;

    if (!(log & (ANYBLAS_LOG_CALLS | ANYBLAS_LOG_SUMMARY)))
        return route_and_run(ctx, call);

    const ab_call asked = *call;
    const double start = ab_seconds();
    anyblas_status status = route_and_run(ctx, call);
    if (log & ANYBLAS_LOG_SUMMARY) {
        if (status == ANYBLAS_OK && last_route.backend == opencl)
            status = ab_opencl.wait(ctx->device);
        ab_tally(&asked, &last_route, ab_seconds() - start);
    }
    if (log & ANYBLAS_LOG_CALLS)
        ab_log_call(&asked, &last_route, status);
    return status;
}
