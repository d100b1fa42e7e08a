/* The planner of products: pack the factors that need it, then multiply; in panels if need be. */
#include "opencl/gemm/pack.h"
#include "opencl/ops/planner.h"
#include "opencl/runtime/workspace.h"

/* How far from its diagonal a factor may be other than zero. */
static int64_t reach(const ab_operand *a, int64_t stored)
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
                              .a_from = (i - k - reach(a, a->below)) * p->parts,
                              .a_to = (i - k + reach(a, a->above)) * p->parts,
                              .b_from = (j - k - reach(b, b->below)) * p->parts,
                              .b_to = (j - k + reach(b, b->above)) * p->parts,
                              .c_step = c->batch_step * p->parts,
                              .c_from = j - i - c->above,
                              .c_to = j - i + c->below,
                              .real_diagonal = c->hermitian,
                              .by_cols = !ab_is_general(b),
                              .backwards = !a->above || !b->above};
}

static bool uses_desk(const product *p)
{
    return p->variant->engine == AB_STREAM || ab_packs_pieces(p);
}

static ab_kernel gemm_kernel(const product *p, bool in_shares, ab_form left, ab_form right)
{
    const ab_gemm_variant *v = p->variant;
    ab_kernel gemm = {ab_source_gemm,
                      "gemm",
                      .type = p->sums,
                      .result = in_shares ? p->sums : p->call->c.type,
                      .shape = {.group = ab_gemm_group(v)},
                      .variant = v};

    if (v->engine <= AB_DIRECT)
        return gemm;
    if (v->engine == AB_MMA)
        gemm.source = ab_packs_pieces(p) ? ab_source_gemm_mma16 : ab_source_gemm_mma64;
    else
        gemm.source = ab_packs_pieces(p) ? ab_source_gemm_wgmma : ab_source_gemm_stream64;
    gemm.factors = p->call->a.type;
    gemm.forms[LEFT] = left, gemm.forms[RIGHT] = right;
    gemm.registers = ab_gemm_registers(v);
    gemm.for_sm_90a = v->engine == AB_STREAM;
    return gemm;
}

static anyblas_status launch_gemm(const product *p, product_argument what, int64_t members,
                                  cl_mem c, anyblas_scalar alpha, anyblas_scalar beta)
{
    const ab_gemm_variant *v = p->variant;
    const panel a = ab_current_panel(p, &p->sides[LEFT]), b = ab_current_panel(p, &p->sides[RIGHT]);
    const ab_kernel spec = gemm_kernel(p, what.share, a.form, b.form);

    what.tiles =
        members * ab_ceil_div(what.rows, v->tile_rows) * ab_ceil_div(what.cols, v->tile_cols);
    what.turns = what.share ? 1 : ab_tail_turns(p->device, p->call, v, what.tiles, what.depth);
    what.tail = what.turns > 1 ? what.tiles % p->device->facts.units : 0;
    /* With too many tiles to count, the launch is refused. */
    const int64_t groups = v->engine == AB_STREAM && what.tiles <= INT32_MAX
                               ? ab_min(what.tiles * what.turns, p->device->facts.units)
                               : what.tiles;
    return ab_launch(p->device, &spec, groups, AB_MEMORY(a.memory), AB_VALUE(a.matrix),
                     AB_MEMORY(b.memory), AB_VALUE(b.matrix), AB_MEMORY(c), AB_VALUE(what),
                     AB_FACTOR(spec.type, alpha), AB_FACTOR(spec.type, beta),
                     AB_DESK(p, uses_desk(p)));
}

/* Each share of the sum goes to scratch as a member of a batch, and merge adds them. */
static anyblas_status multiply_in_shares(const product *p, const product_argument *what,
                                         anyblas_scalar beta)
{
    const ab_operand *c = &p->call->c;
    const ab_kernel spec = {ab_source_merge, "merge", .type = p->sums, .result = c->type,
                            .shape = ab_shape_for(p->device, AB_SQUARE_SHAPE, p->sums)};
    const int64_t step = ab_share_step(p);
    product_argument each = *what;

    each.real_diagonal = false; /* alpha is still to come */
    each.share = ab_round_up(ab_ceil_div(what->depth, p->shares), p->variant->tile_depth);
    each.offset = p->shares_offset * p->parts, each.ld = each.rows, each.c_step = step * p->parts;
    const cl_uint count = (cl_uint)ab_ceil_div(each.depth, each.share);
    AB_TRY(launch_gemm(p, each, count, p->memory, 1, 0));
    return ab_launch(p->device, &spec,
                     ab_ceil_div(what->rows / p->parts * what->cols, spec.shape.edge),
                     AB_MEMORY(p->memory), AB_VALUE(p->shares_offset), AB_VALUE(step),
                     AB_VALUE(count), AB_MEMORY(c->device), AB_VALUE(*what),
                     AB_FACTOR(p->sums, p->call->alpha), AB_FACTOR(p->sums, beta));
}

static anyblas_status multiply(product *p, int64_t member)
{
    const ab_call *call = p->call;
    const product_argument what = current_product(p, member);
    const anyblas_scalar beta = p->sides[LEFT].packed_k ? 1 : call->beta;

    AB_TRY(p->shares > 1 ? multiply_in_shares(p, &what, beta)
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
    ab_device *device = p->device;

    AB_TRY(ab_fit_scratch(device, ab_size_panels, p, &p->memory));
    if (uses_desk(p))
        AB_TRY(ab_take_desk(device));
    device->serial++;
    for (int64_t member = 0; member < p->call->c.count; member += p->members)
        AB_TRY(run_members(p, member));
    return ANYBLAS_OK;
}

/* The masks have a bit for each variant. */
static void count_failures(ab_device *device, uint64_t failed, uint64_t unbuildable)
{
    ab_variants *variants = &device->variants;

    for (; failed; failed &= failed - 1) {
        const int i = __builtin_ctzll(failed);
        const ab_gemm_variant *v = &variants->list[i];
        const char *why = ab_count_failure(device, &variants->failures[i], unbuildable >> i & 1);
        if (!why)
            continue;
        variants->struck |= UINT64_C(1) << i;
        ab_warn_of_retirement(v->type, v->name, v->line, why);
    }
}

/* With a column-major c. The kernels take the shares of a lone member for a batch, so its factors
 * must not keep the steps of one that it came from. */
static ab_call as_planned(const ab_call *call)
{
    ab_call t = call->c.row_step == 1 ? *call : ab_transposed_call(call);

    if (t.c.count == 1)
        t.a.batch_step = t.b.batch_step = 0;
    return t;
}

/* A variant that fails before C is touched gives way to the next best. If that works, and the cause
 * was not a want of memory, the failure counts towards retiring the variant. */
static anyblas_status plan_product(ab_device *device, const ab_call *call)
{
    const ab_call t = as_planned(call);
    uint64_t excluded = device->variants.struck, failed = 0, unbuildable = 0;
    ab_gemm_choice choice = ab_best_gemm(device, &t, excluded);

    if (!choice.variant)
        return ab_fail(ANYBLAS_ERROR_DEVICE, "no gemm kernel fits the device's work-groups");
    for (;;) {
        const int64_t index = choice.variant - device->variants.list;
        const uint64_t bit = UINT64_C(1) << index;
        product p = ab_describe_product(device, &t, choice);

        device->unbuildable = false;
        const anyblas_status status = run_panels(&p);
        device->ran = choice.variant->name;
        if (status == ANYBLAS_OK) {
            device->variants.failures[index] = (ab_failures){0};
            count_failures(device, failed, unbuildable);
        }
        if (status == ANYBLAS_OK || p.started)
            return status;
        excluded |= bit;
        failed |= status == ANYBLAS_ERROR_DEVICE ? bit : 0;
        unbuildable |= device->unbuildable ? bit : 0;
        choice = ab_best_gemm(device, &t, excluded);
        if (!choice.variant)
            return status;
    }
}

anyblas_status ab_plan_gemm(ab_device *device, const ab_call *call)
{
    AB_TRY(plan_product(device, call));
    if (call->operation != AB_SYR2K)
        return ANYBLAS_OK;
    const ab_call mirror = ab_mirror_call(call);
    return plan_product(device, &mirror);
}
