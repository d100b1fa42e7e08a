/* The planner of products in which a factor may be symmetric or Hermitian. gemm packs such a factor
 * whole, which takes longer than the product if the other is thin. So it is cut in four, and the
 * blocks off its diagonal are read in place. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/dry_run.h"

/* A cut pays if the symmetric factor has this many bytes for each compute unit, and the other has
 * at most MOST_COLUMNS. */
enum { LEAST_BYTES_A_UNIT = 500000, MOST_COLUMNS = 128, TILE = 128 };

static bool repays_cutting(const ab_exec *exec, const ab_call *t)
{
    return t->c.cols <= MOST_COLUMNS && t->a.rows > INT64_C(2) * TILE &&
           t->a.rows * t->a.rows >=
               (int64_t)LEAST_BYTES_A_UNIT * exec->profile->units / ab_types[t->a.type].size;
}

/* The product with the block of `a` that has these rows and columns. */
static ab_call part_of(const ab_call *t, ab_operand block, int64_t row, int64_t col,
                       anyblas_scalar beta)
{
    return (ab_call){.operation = AB_GEMM,
                     .alpha = t->alpha,
                     .beta = beta,
                     .a = block,
                     .b = ab_block(&t->b, col, 0, block.cols, t->b.cols),
                     .c = ab_block(&t->c, row, 0, block.rows, t->c.cols)};
}

static anyblas_status plan_left(ab_exec *exec, const ab_call *t)
{
    if (!repays_cutting(exec, t))
        return ab_plan_gemm(exec, t);
    const ab_operand a = t->a.above ? ab_mirror_image(&t->a, &t->a) : t->a;
    const int64_t n1 = ab_round_up(a.rows / 2, TILE), n2 = a.rows - n1;
    const ab_operand a21 = ab_inner_block(&a, n1, 0, n2, n1);
    const ab_call parts[] = {part_of(t, ab_block(&a, 0, 0, n1, n1), 0, 0, t->beta),
                             part_of(t, ab_block(&a, n1, n1, n2, n2), n1, n1, t->beta),
                             part_of(t, a21, n1, 0, 1),
                             part_of(t, ab_mirror_image(&a21, &a), 0, n1, 1)};

    for (int i = 0; i < AB_COUNT(parts); i++)
        AB_TRY((i < 2 ? plan_left : ab_plan_gemm)(exec, &parts[i]));
    return ANYBLAS_OK;
}

anyblas_status ab_plan_symm(ab_exec *exec, const ab_call *call)
{
    if (!ab_is_mirrored(&call->a) && !ab_is_mirrored(&call->b))
        return ab_plan_gemm(exec, call);
    const ab_call t = ab_is_mirrored(&call->a) ? *call : ab_transposed_call(call);
    return repays_cutting(exec, &t) ? ab_prepare_and_plan(exec, plan_left, &t)
                                    : ab_plan_gemm(exec, call);
}
