/* The planner of products: on the best INT8 engine that works, for integers and where emulation
 * pays, and otherwise in floating point. */
#include "opencl/gemm/gemm.h"

#include "opencl/gemm/emulation.h"
#include "opencl/gemm/ordinary.h"
#include "opencl/runtime/either.h"

static anyblas_status plan_with(ab_exec *exec, const ab_call *call, const ab_gemm_variant *v)
{
    if (v->engine->tier > ab_tier_of(exec->profile, exec->settings.tier))
        return ANYBLAS_ERROR_LIMIT;
    return (call->a.type == ANYBLAS_I8 ? ab_multiply_integers : ab_emulate)(exec, call, v);
}

/* The last INT8 engine. If it too declines or fails to emulate, and has not yet written to c, the
 * product is computed in floating point. */
static anyblas_status plan_portable(ab_exec *exec, const ab_call *call)
{
    const int64_t launches = exec->launches;
    const anyblas_status status = plan_with(exec, call, &ab_int8_plain);

    return status && call->a.type != ANYBLAS_I8 && exec->launches == launches
               ? ab_plan_ordinary(exec, call)
               : status;
}

static anyblas_status plan_small_mma(ab_exec *exec, const ab_call *call)
{
    return plan_with(exec, call, &ab_int8_small_mma);
}

static anyblas_status plan_mma(ab_exec *exec, const ab_call *call)
{
    return plan_with(exec, call, &ab_int8_mma);
}

static anyblas_status plan_wgmma(ab_exec *exec, const ab_call *call)
{
    return plan_with(exec, call, &ab_int8_wgmma);
}

static const ab_either int8_engines[] = {
    {AB_INT8_WGMMA, "gemm int8 wgmma", plan_wgmma, .next = &int8_engines[1]},
    {AB_INT8_MMA, "gemm int8 mma", plan_mma, .next = &int8_engines[2]},
    {AB_INT8_SMALL_MMA, "gemm int8 mma, 2 stages", plan_small_mma, .plain = plan_portable},
};

/* The call with a column-major c. A single product may have the batch steps of a batch that it was
 * taken from, which would count against its alignment. */
static ab_call as_planned(const ab_call *call)
{
    ab_call t = call->c.row_step == 1 ? *call : ab_transposed_call(call);

    if (t.c.count == 1)
        t.a.batch_step = t.b.batch_step = 0;
    return t;
}

static anyblas_status plan_product(ab_exec *exec, const ab_call *call)
{
    if (call->products)
        return ab_plan_ordinary(exec, call);
    const ab_call t = as_planned(call);
    return t.a.type == ANYBLAS_I8 || ab_may_emulate(exec, &t)
               ? ab_plan_either(exec, int8_engines, &t)
               : ab_plan_ordinary(exec, &t);
}

static anyblas_status plan_with_mirror(ab_exec *exec, const ab_call *call)
{
    const ab_call mirror = ab_mirror_call(call);

    AB_TRY(plan_product(exec, call));
    return plan_product(exec, &mirror);
}

anyblas_status ab_plan_gemm(ab_exec *exec, const ab_call *call)
{
    return ab_has(call, AB_ADDS_MIRROR) ? ab_prepare_and_plan(exec, plan_with_mirror, call)
                                        : plan_product(exec, call);
}
