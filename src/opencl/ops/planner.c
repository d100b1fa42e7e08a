#include "opencl/ops/planner.h"

/* A launch has fewer than 2^31 groups, and a member may take many. */
enum { MOST_MEMBERS = 1 << 20 };

static anyblas_status plan_family(ab_device *device, const ab_call *call)
{
    switch (call->operation) {
    case AB_CONVERT:
        return ab_plan_convert(device, call);
    case AB_GEAM:
    case AB_DGMM:
        return ab_plan_geam(device, call);
    case AB_TRANSPOSE:
        return ab_plan_transpose(device, call);
    case AB_GEMV:
        return ab_is_mirrored(&call->a) ? ab_plan_symv(device, call) : ab_plan_matvec(device, call);
    case AB_RANK1:
    case AB_RANK2:
        return ab_plan_rank(device, call);
    case AB_TRSV:
    case AB_TRSM:
        return ab_plan_solve(device, call);
    case AB_GEMM:
    case AB_SYRK:
    case AB_SYR2K:
    case AB_TRMM:
        return ab_plan_gemm(device, call);
    default:
        return ab_has(call, AB_REDUCES) ? ab_plan_reduce(device, call) : ab_plan_map(device, call);
    }
}

anyblas_status ab_plan(ab_device *device, const ab_call *call)
{
    if (call->c.count <= MOST_MEMBERS)
        return plan_family(device, call);
    for (int64_t first = 0; first < call->c.count; first += MOST_MEMBERS) {
        ab_call some = ab_member_call(call, first);
        const int64_t count = ab_min(call->c.count - first, MOST_MEMBERS);
        for (int i = 0; i < AB_OPERANDS; i++)
            some.operands[i].count *= count;
        AB_TRY(plan_family(device, &some));
    }
    return ANYBLAS_OK;
}
