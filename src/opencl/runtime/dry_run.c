/* Making a dry run, and remembering the calls that have had one. */
#include "opencl/runtime/dry_run.h"

/* Of all that a choice of kernels depends on. */
static uint64_t hash_of(const ab_exec *exec, const ab_call *call)
{
    const int64_t common[] = {
        call->operation,           call->alpha == 1,    ab_same_place(&call->b, &call->c),
        exec->settings.math,       exec->settings.tier, exec->settings.memory,
        exec->staged + exec->held, call->info.type,     !call->c.device};
    uint64_t hash = ab_hash(1, common, AB_COUNT(common));

    for (const ab_operand *a = call->operands; a <= &call->d; a++) {
        const int64_t words[] = {a->type,       a->conjugated, ab_alignment_of(a), a->rows,
                                 a->cols,       a->count,      a->row_step,        a->col_step,
                                 a->batch_step, a->below,      a->above,           a->unit};
        hash = ab_hash(hash, words, AB_COUNT(words));
    }
    return hash;
}

anyblas_status ab_dry_run(const ab_exec *exec, ab_planner plan, const ab_call *call)
{
    const uint64_t hash = hash_of(exec, call);
    uint64_t *known = &exec->device->dry_runs[(hash >> 32) % AB_DRY_RUNS];
    ab_exec dry = *exec;

    if (*known == hash)
        return ANYBLAS_OK;
    dry.dry_run = true;
    AB_TRY(plan(&dry, call));
    if (!exec->probing || !exec->outcome->not_ready)
        *known = hash;
    return ANYBLAS_OK;
}

anyblas_status ab_prepare_and_plan(ab_exec *exec, ab_planner plan, const ab_call *call)
{
    if (exec->dry_run || exec->prepared)
        return plan(exec, call);
    AB_TRY(ab_dry_run(exec, plan, call));
    exec->prepared = true;
    const anyblas_status status = plan(exec, call);
    exec->prepared = false;
    return status;
}
