/* Making a dry run, and remembering the calls that have had one. */
#include "opencl/runtime/dry_run.h"

/* Kernels are chosen by an operand's alignment to no more than this many elements. */
enum { ALIGNMENT = 16 };

static uint64_t mixed(uint64_t hash, const int64_t *words, int count)
{
    for (int i = 0; i < count; i++)
        hash = (hash ^ hash >> 29 ^ (uint64_t)words[i]) * UINT64_C(0x9e3779b97f4a7c15);
    return hash;
}

/* Of all that a choice of kernels depends on. */
static uint64_t hash_of(const ab_exec *exec, const ab_call *call)
{
    const int64_t common[] = {
        call->operation,          call->alpha == 1,    ab_same_place(&call->b, &call->c),
        exec->settings.math,      exec->settings.tier, exec->settings.memory,
        exec->staged + exec->held};
    uint64_t hash = mixed(1, common, AB_COUNT(common));

    for (const ab_operand *a = call->operands; a <= &call->c; a++) {
        const int64_t words[] = {
            a->type,     a->conjugated, a->offset % ALIGNMENT, a->rows,  a->cols, a->count,
            a->row_step, a->col_step,   a->batch_step,         a->below, a->above};
        hash = mixed(hash, words, AB_COUNT(words));
    }
    return hash;
}

anyblas_status ab_prepare_and_plan(ab_exec *exec, ab_planner plan, const ab_call *call)
{
    const uint64_t hash = hash_of(exec, call);
    uint64_t *known = &exec->device->dry_runs[(hash >> 32) % AB_DRY_RUNS];

    if (*known != hash && !exec->dry_run) {
        ab_exec dry = *exec;
        dry.dry_run = true;
        AB_TRY(plan(&dry, call));
        *known = hash;
    }
    return plan(exec, call);
}
