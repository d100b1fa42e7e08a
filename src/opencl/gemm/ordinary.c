/* The planner of products in floating point: it takes the best variant that works, and retires
 * those that do not. */
#include "opencl/gemm/ordinary.h"

#include "opencl/gemm/grouped.h"
#include "opencl/gemm/product.h"

#include <string.h>

/* The variants that a call has tried in vain. */
typedef struct {
    ab_variant_set excluded, failed, unbuildable; /* the first has the retired ones too */
} attempts;

static void count_failures(ab_exec *exec, const attempts *tried)
{
    ab_variants *variants = exec->device->variants;

    for (int i = 0; i < variants->count; i++) {
        const ab_gemm_variant *v = &variants->list[i];
        const char *why = tried->failed.has[i]
                              ? ab_count_failure(exec->device->calls, &variants->failures[i],
                                                 tried->unbuildable.has[i])
                              : NULL;
        if (!why)
            continue;
        variants->retired.has[i] = true, variants->last.key = (ab_choice_key){0};
        ab_warn_of_retirement(v->type, v->name, why, v->line, variants->warn_of_entry);
    }
}

static ab_choice_key key_of(const ab_exec *exec, const ab_call *call)
{
    ab_choice_key key = {
        .call = {call->operation, call->beta != 0, exec->settings.tier, exec->settings.math,
                 ab_same_place(&call->a, &call->c) + 2 * ab_same_place(&call->b, &call->c)}};

    for (int i = 0; i < AB_COUNT(key.operands); i++) {
        const ab_operand *x = &call->operands[i];
        const int64_t fields[] = {x->type,     x->rows,     x->cols,       x->count,
                                  x->row_step, x->col_step, x->batch_step, ab_alignment_of(x),
                                  x->below,    x->above};
        memcpy(key.operands[i], fields, sizeof key.operands[i]);
    }
    return key;
}

/* The model takes half as long as a launch, so a product with the same key as the last one reuses
 * its choice. */
static ab_gemm_choice choose(const ab_exec *exec, const ab_call *call)
{
    ab_variants *variants = exec->device->variants;
    const ab_choice_key key = key_of(exec, call);

    if (!call->products && !memcmp(&key, &variants->last.key, sizeof key))
        return (ab_gemm_choice){&variants->list[variants->last.index], variants->last.splits};
    const ab_gemm_choice choice = ab_best_gemm(exec, call, variants->retired);
    if (choice.variant && !call->products) {
        variants->last.key = key;
        variants->last.index = choice.variant - variants->list,
        variants->last.splits = choice.splits;
    }
    return choice;
}

/* A variant that fails before C is touched is replaced by the next best. If that works, and the
 * cause was a failed build or launch, it counts towards retiring the variant. */
anyblas_status ab_plan_ordinary(ab_exec *exec, const ab_call *call)
{
    attempts tried = {.excluded = exec->device->variants->retired};
    ab_gemm_choice choice = choose(exec, call);

    exec->outcome->no_kernel = !choice.variant;
    if (!choice.variant)
        return ab_fail(ANYBLAS_ERROR_DEVICE, "no gemm kernel fits the device's work-groups");
    for (bool started = false, is_first = true;; is_first = false) {
        const int64_t index = choice.variant - exec->device->variants->list;

        exec->unbuildable = exec->outcome->no_kernel = false;
        const anyblas_status status =
            (call->products ? ab_run_grouped : ab_run_product)(exec, call, choice, &started);
        exec->outcome->kernel = choice.variant->name;
        if (status == ANYBLAS_OK && !exec->dry_run)
            exec->device->variants->failures[index] = (ab_failures){0};
        if (status == ANYBLAS_OK && !is_first)
            count_failures(exec, &tried);
        if (status == ANYBLAS_OK || started)
            return status;
        tried.excluded.has[index] = true;
        tried.failed.has[index] = status == ANYBLAS_ERROR_DEVICE && !exec->outcome->no_kernel;
        tried.unbuildable.has[index] = exec->unbuildable;
        choice = ab_best_gemm(exec, call, tried.excluded);
        if (!choice.variant)
            return status;
    }
}
