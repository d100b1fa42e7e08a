/* The planner of products: pack the factors that need it, then multiply; in panels if need be. */
#include "opencl/gemm/gemm.h"

#include "opencl/gemm/pack.h"
#include "opencl/runtime/workspace.h"

/* How far from its diagonal a factor may be other than zero. */
static int64_t bandwidth(const ab_operand *a, int64_t stored)
{
    return ab_is_mirrored(a) ? AB_ALL : stored;
}

/* The product of the two panels that were packed last. */
static product_argument current_product(const product *p, int64_t member)
{
    const side *left = &p->sides[LEFT], *right = &p->sides[RIGHT];
    const ab_operand *a = &left->factor, *b = &right->factor, *c = &p->call->c;
    const int64_t i = left->packed_row, j = right->packed_row, k = left->packed_k;

    return (product_argument){.offset = (ab_position(c, i, j) + member * c->batch_step) * p->parts,
                              .ld = c->col_step * p->parts,
                              .rows = ab_min(left->height, c->rows - i) * p->parts,
                              .cols = ab_min(right->height, c->cols - j),
                              .depth = ab_packed_depth(p, ab_min(p->depth, a->cols - k)),
                              .a_from = (i - k - bandwidth(a, a->below)) * p->parts,
                              .a_to = (i - k + bandwidth(a, a->above)) * p->parts,
                              .b_from = (j - k - bandwidth(b, b->below)) * p->parts,
                              .b_to = (j - k + bandwidth(b, b->above)) * p->parts,
                              .c_step = c->batch_step * p->parts,
                              .c_from = j - i - c->above,
                              .c_to = j - i + c->below,
                              .real_diagonal = c->hermitian,
                              .by_cols = !ab_is_general(b),
                              .backwards = !a->above || !b->above};
}

/* The scheduler state holds the tile counter of a persistent kernel, and the fallback flag that
 * packing may raise. */
static bool uses_scheduler(const product *p)
{
    return p->variant->engine->persistent || p->variant->engine->packs == AB_PACKS_SLICES;
}

/* A tensor-core kernel gets the most registers with which its resident groups still fit a compute
 * unit. */
static ab_kernel gemm_kernel(const product *p, bool split_k, ab_form left, ab_form right)
{
    const ab_gemm_variant *v = p->variant;
    ab_kernel gemm = {v->engine->source,
                      "gemm",
                      .type = p->sums,
                      .result = split_k ? p->sums : p->call->c.type,
                      .shape = {.group = ab_gemm_group(v)},
                      .write_options = ab_write_variant_options,
                      .variant = v};

    if (!ab_uses_tensor_cores(v->engine))
        return gemm;
    gemm.factors = p->call->a.type;
    gemm.forms[LEFT] = left, gemm.forms[RIGHT] = right;
    gemm.registers = (int)ab_min(AB_UNIT_REGISTERS / (gemm.shape.group * v->resident) & ~7, 255);
    gemm.for_sm_90a = v->engine->needs & AB_SM_90A;
    return gemm;
}

static anyblas_status launch_gemm(const product *p, product_argument what, int64_t members,
                                  cl_mem c, anyblas_scalar alpha, anyblas_scalar beta)
{
    const ab_gemm_variant *v = p->variant;
    const panel a = ab_current_panel(p, &p->sides[LEFT]), b = ab_current_panel(p, &p->sides[RIGHT]);
    const ab_kernel spec = gemm_kernel(p, what.split_k_depth, a.form, b.form);

    what.tiles =
        members * ab_ceil_div(what.rows, v->tile_rows) * ab_ceil_div(what.cols, v->tile_cols);
    what.stream_k_splits = what.split_k_depth ? 1
                                              : ab_stream_k_splits(p->exec->profile, p->call, v,
                                                                   what.tiles, what.depth);
    what.stream_k_tiles = what.stream_k_splits > 1 ? what.tiles % p->exec->profile->units : 0;
    /* With too many tiles to count, the launch is refused. */
    const int64_t groups = v->engine->persistent && what.tiles <= INT32_MAX
                               ? ab_min(what.tiles * what.stream_k_splits, p->exec->profile->units)
                               : what.tiles;
    return ab_launch(p->exec, &spec, groups, AB_MEMORY(a.memory), AB_VALUE(a.matrix),
                     AB_MEMORY(b.memory), AB_VALUE(b.matrix), AB_MEMORY(c), AB_VALUE(what),
                     AB_FACTOR(spec.type, alpha), AB_FACTOR(spec.type, beta),
                     AB_SCHEDULER(p, uses_scheduler(p)));
}

/* Each split-k partial product goes to scratch as a member of a batch, and the merge kernel adds
 * them. */
static anyblas_status multiply_split_k(const product *p, const product_argument *what,
                                       anyblas_scalar beta)
{
    const ab_operand *c = &p->call->c;
    const ab_kernel spec = {ab_source_merge, "merge", .type = p->sums, .result = c->type,
                            .shape = ab_shape_for(p->exec->profile, AB_TILE_SHAPE, p->sums)};
    const int64_t step = ab_split_step(p);
    product_argument each = *what;

    each.real_diagonal = false; /* alpha is still to come */
    each.split_k_depth = ab_round_up(ab_ceil_div(what->depth, p->splits), p->variant->tile_depth);
    each.offset = p->splits_offset * p->parts, each.ld = each.rows, each.c_step = step * p->parts;
    const cl_uint count = (cl_uint)ab_ceil_div(each.depth, each.split_k_depth);
    AB_TRY(launch_gemm(p, each, count, p->memory, 1, 0));
    return ab_launch(p->exec, &spec,
                     ab_ceil_div(what->rows / p->parts * what->cols, spec.shape.edge),
                     AB_MEMORY(p->memory), AB_VALUE(p->splits_offset), AB_VALUE(step),
                     AB_VALUE(count), AB_MEMORY(c->device), AB_VALUE(*what),
                     AB_FACTOR(p->sums, p->call->alpha), AB_FACTOR(p->sums, beta));
}

static anyblas_status multiply(product *p, int64_t member)
{
    const ab_call *call = p->call;
    const product_argument what = current_product(p, member);
    const anyblas_scalar beta = p->sides[LEFT].packed_k ? 1 : call->beta;

    AB_TRY(p->splits > 1 ? multiply_split_k(p, &what, beta)
                         : launch_gemm(p, what, ab_min(p->members, call->c.count - member),
                                       call->c.device, call->alpha, beta));
    p->started = true;
    return ANYBLAS_OK;
}

static anyblas_status run_members(product *p, int64_t member)
{
    side *outer = &p->sides[p->outer], *inner = &p->sides[!p->outer];

    for (int64_t k = 0; k == 0 || k < outer->factor.cols; k += p->depth)
        for (int64_t u = 0; u < outer->factor.rows; u += outer->height)
            for (int64_t v = 0; v < inner->factor.rows; v += inner->height) {
                AB_TRY(ab_pack(p, outer, member, u, k));
                AB_TRY(ab_pack(p, inner, member, v, k));
                AB_TRY(multiply(p, member));
            }
    return ANYBLAS_OK;
}

static anyblas_status run_panels(product *p)
{
    ab_exec *exec = p->exec;

    AB_TRY(ab_fit_scratch(exec, ab_size_panels, p, &p->memory));
    if (uses_scheduler(p))
        AB_TRY(ab_take_scheduler(exec));
    exec->device->products++;
    for (int64_t member = 0; member < p->call->c.count; member += p->members)
        AB_TRY(run_members(p, member));
    return ANYBLAS_OK;
}

/* The masks have a bit for each variant. */
static void count_failures(ab_exec *exec, uint64_t failed, uint64_t unbuildable)
{
    ab_variants *variants = exec->device->variants;

    for (; failed; failed &= failed - 1) {
        const int i = __builtin_ctzll(failed);
        const ab_gemm_variant *v = &variants->list[i];
        const char *why =
            ab_count_failure(exec->device->calls, &variants->failures[i], unbuildable >> i & 1);
        if (!why)
            continue;
        variants->retired |= UINT64_C(1) << i;
        ab_warn_of_retirement(v->type, v->name, why, v->line, variants->warn_of_entry);
    }
}

/* The call with a column-major c. The kernels treat the split-k parts of a single product as a
 * batch, so its factors must not keep the batch steps of a batch that it was taken from. */
static ab_call as_planned(const ab_call *call)
{
    ab_call t = call->c.row_step == 1 ? *call : ab_transposed_call(call);

    if (t.c.count == 1)
        t.a.batch_step = t.b.batch_step = 0;
    return t;
}

/* A variant that fails before C is touched is replaced by the next best. If that works, and the
 * cause was not a lack of memory, the failure counts towards retiring the variant. */
static anyblas_status plan_product(ab_exec *exec, const ab_call *call)
{
    const ab_call t = as_planned(call);
    uint64_t excluded = exec->device->variants->retired, failed = 0, unbuildable = 0;
    ab_gemm_choice choice = ab_best_gemm(exec, &t, excluded);

    if (!choice.variant)
        return ab_fail(ANYBLAS_ERROR_DEVICE, "no gemm kernel fits the device's work-groups");
    for (;;) {
        const int64_t index = choice.variant - exec->device->variants->list;
        const uint64_t bit = UINT64_C(1) << index;
        product p = ab_describe_product(exec, &t, choice);

        exec->unbuildable = false;
        const anyblas_status status = run_panels(&p);
        exec->outcome->kernel = choice.variant->name;
        if (status == ANYBLAS_OK) {
            exec->device->variants->failures[index] = (ab_failures){0};
            count_failures(exec, failed, unbuildable);
        }
        if (status == ANYBLAS_OK || p.started)
            return status;
        excluded |= bit;
        failed |= status == ANYBLAS_ERROR_DEVICE ? bit : 0;
        unbuildable |= exec->unbuildable ? bit : 0;
        choice = ab_best_gemm(exec, &t, excluded);
        if (!choice.variant)
            return status;
    }
}

anyblas_status ab_plan_gemm(ab_exec *exec, const ab_call *call)
{
    AB_TRY(plan_product(exec, call));
    if (!ab_has(call, AB_ADDS_MIRROR))
        return ANYBLAS_OK;
    const ab_call mirror = ab_mirror_call(call);
    return plan_product(exec, &mirror);
}
