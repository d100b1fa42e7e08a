/* Falling back from one of NVIDIA's kernels to the plain ones. */
#include "opencl/runtime/either.h"

/* Whether the tier has that kernel, and it is not retired. */
static bool may_use(const ab_exec *exec, ab_fast_kernel kernel, anyblas_type type)
{
    return ab_tier_of(exec->profile, exec->settings.tier) >= ANYBLAS_TIER_MMA &&
           !exec->device->fast[kernel][type].retired;
}

static anyblas_status fall_back(ab_exec *exec, const ab_either *either, const ab_call *call)
{
    return either->next ? ab_plan_either(exec, either->next, call) : either->plain(exec, call);
}

anyblas_status ab_plan_either(ab_exec *exec, const ab_either *either, const ab_call *call)
{
    const anyblas_type type = call->c.type;
    __auto_type record = &exec->device->fast[either->kernel][type];
    const int64_t launches = exec->launches;

    if (!may_use(exec, either->kernel, type))
        return fall_back(exec, either, call);
    exec->unbuildable = false;
    const anyblas_status status = either->fast(exec, call);
    const bool unbuildable = exec->unbuildable,
               failed = status == ANYBLAS_ERROR_DEVICE && !exec->outcome->no_kernel;
    if (status == ANYBLAS_OK && !exec->dry_run)
        record->failures = (ab_failures){0};
    if (status == ANYBLAS_OK || exec->launches > launches)
        return status;
    exec->outcome->no_kernel = false;
    AB_TRY(fall_back(exec, either, call));
    const char *why =
        failed ? ab_count_failure(exec->device->calls, &record->failures, unbuildable) : NULL;
    if (why && !record->retired) {
        record->retired = true;
        ab_warn_of_retirement(type, either->name, why, 0, NULL);
    }
    return ANYBLAS_OK;
}
