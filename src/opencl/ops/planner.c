/* Handing a call to the planner of its kernel family. */
#include "opencl/ops/planner.h"

#include "opencl/runtime/dry_run.h"
#include "opencl/runtime/workspace.h"

/* A launch has fewer than 2^31 groups, and a member may take many. */
enum { MOST_MEMBERS = 1 << 20 };

static anyblas_status plan_with_workspace(ab_exec *exec, const ab_call *call)
{
    ab_call lent = *call;
    cl_mem memory;
    ab_exec inner;

    /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): every call with the trait has it */
    AB_TRY(ab_hold_scratch(exec, call->workspace_bytes(call), &memory, &inner));
    lent.workspace = memory;
    const anyblas_status status = ab_plan_lapack(&inner, &lent);
    exec->launches = inner.launches;
    return status;
}

static const ab_planner planners[AB_OPERATION_COUNT] = {
    [AB_COPY] = ab_plan_map,
    [AB_CONVERT] = ab_plan_convert,
    [AB_SWAP] = ab_plan_map,
    [AB_SCALE] = ab_plan_map,
    [AB_AXPBY] = ab_plan_map,
    [AB_ROTATE] = ab_plan_map,
    [AB_DOT] = ab_plan_reduce,
    [AB_ASUM] = ab_plan_reduce,
    [AB_NRM2] = ab_plan_reduce,
    [AB_IAMAX] = ab_plan_reduce,
    [AB_GEAM] = ab_plan_geam,
    [AB_TRANSPOSE] = ab_plan_transpose,
    [AB_DGMM] = ab_plan_geam,
    [AB_GEMV] = ab_plan_gemv,
    [AB_TRSV] = ab_plan_solve,
    [AB_RANK1] = ab_plan_rank,
    [AB_RANK2] = ab_plan_rank,
    [AB_GEMM] = ab_plan_gemm,
    [AB_SYRK] = ab_plan_gemm,
    [AB_SYR2K] = ab_plan_syr2k,
    [AB_TRMM] = ab_plan_gemm,
    [AB_TRSM] = ab_plan_solve,
    [AB_GROUPED] = ab_plan_gemm,
    [AB_FILL] = ab_plan_geam,
    [AB_MULTIPLY] = ab_plan_elementwise,
    [AB_DIVIDE] = ab_plan_elementwise,
    [AB_SUM] = ab_plan_reduce,
    [AB_IAMIN] = ab_plan_reduce,
    [AB_GEQRT] = ab_plan_geqrt,
    [AB_LATRD] = ab_plan_latrd,
    [AB_LABRD] = ab_plan_labrd,
    [AB_LAED] = ab_plan_laed,
    [AB_SINGULAR_VALUES] = ab_plan_singular,
    [AB_LASWP] = ab_plan_laswp,
    [AB_LASWP_BACKWARDS] = ab_plan_laswp,
    [AB_FIND_ZERO] = ab_plan_find_zero,
};

static anyblas_status plan_step(void *exec, const ab_call *step)
{
    return ab_plan(exec, step);
}

/* An absent input counts as zeros. */
static bool is_clearing(const ab_call *call)
{
    return !call->a.type && (call->operation == AB_GEAM || ab_has(call, AB_MAPS));
}

anyblas_status ab_plan(ab_exec *exec, const ab_call *call)
{
    const ab_planner plan = planners[call->operation]          ? planners[call->operation]
                            : ab_has(call, AB_NEEDS_WORKSPACE) ? plan_with_workspace
                                                               : ab_plan_lapack;

    exec->plan_step = plan_step;
    if (is_clearing(call)) {
        const ab_call fill = {.operation = AB_FILL, .c = call->c};
        return ab_plan(exec, &fill);
    }
    if (call->c.count <= MOST_MEMBERS || call->products)
        return plan(exec, call);
    for (int64_t first = 0; first < call->c.count; first += MOST_MEMBERS) {
        const ab_call some =
            ab_members_call(call, (ab_range){first, ab_min(first + MOST_MEMBERS, call->c.count)});
        AB_TRY(plan(exec, &some));
    }
    return ANYBLAS_OK;
}
