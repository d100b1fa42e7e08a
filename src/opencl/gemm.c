/* The planner of products: pack both factors, then multiply, in panels if the room is short. */
#include "opencl/panels.h"
#include "opencl/planner.h"
#include "opencl/program.h"
#include "opencl/workspace.h"

/* The last two arguments of the wgmma kernels. For the others they end the list. */
#define ALARM(p)                                                                                   \
    {&(p)->device->alarm, (p)->variant->engine == AB_WGMMA ? sizeof(cl_mem) : 0},                  \
        AB_VALUE((p)->device->serial)

static anyblas_status pack(product *p, side *s, int64_t member, int64_t row, int64_t k)
{
    const anyblas_type type = s->factor.type;
    const bool in_pieces = p->variant->engine == AB_WGMMA;
    const ab_kernel kernel = {in_pieces ? ab_source_pack_pieces : ab_source_pack, "pack",
                              .type = type, .variant = in_pieces ? p->variant : NULL,
                              .shape = ab_shape_for(p->device, AB_SQUARE_SHAPE, type)};
    matrix_argument from = ab_matrix_argument(&s->factor);

    if (s->packed_row == row && s->packed_k == k &&
        (s->packed_member == member || !from.batch_step))
        return ANYBLAS_OK;
    s->packed_row = row, s->packed_k = k, s->packed_member = member;
    if (p->variant->engine == AB_DIRECT)
        return ANYBLAS_OK;
    from.offset += member * from.batch_step;
    from.rows = ab_min(from.rows, row + s->height);
    from.cols = ab_min(from.cols, k + p->depth);
    const pack_argument to = {.first_row = row,
                              .first_k = k,
                              .offset = s->offset,
                              .rows = ab_round_up((from.rows - row) * s->parts, s->tile),
                              .depth = ab_packed_depth(p, from.cols - k),
                              .batch_step = ab_packed_step(p, s),
                              .panel_shift = __builtin_ctz((unsigned)s->tile),
                              .pitch = s->tile + p->variant->padding,
                              .margin = s->tile + p->variant->tile_depth,
                              .left = s == &p->sides[LEFT]};
    return ab_launch(p->device, &kernel,
                     ab_packed_members(s, ab_min(p->members, s->factor.count - member)) *
                         ab_pieces(to.rows / s->parts, kernel.shape.edge) *
                         ab_pieces(to.depth / p->parts, kernel.shape.edge),
                     AB_MEMORY(s->factor.device), AB_VALUE(from), AB_MEMORY(p->memory),
                     AB_VALUE(to), ALARM(p));
}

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
                              .b_offset = right->offset,
                              .a_from = (i - k - reach(a, a->below)) * p->parts,
                              .a_to = (i - k + reach(a, a->above)) * p->parts,
                              .b_from = (j - k - reach(b, b->below)) * p->parts,
                              .b_to = (j - k + reach(b, b->above)) * p->parts,
                              .a_step = ab_packed_step(p, left),
                              .b_step = ab_packed_step(p, right),
                              .c_step = c->batch_step * p->parts,
                              .c_from = j - i - c->above,
                              .c_to = j - i + c->below,
                              .real_diagonal = c->hermitian,
                              .by_cols = !ab_is_general(b),
                              .backwards = !a->above || !b->above};
}

static anyblas_status launch_gemm(const product *p, const product_argument *what, int64_t members,
                                  cl_mem c, anyblas_scalar alpha, anyblas_scalar beta)
{
    static const unsigned char *const sources[] = {[AB_PLAIN] = ab_source_gemm,
                                                   [AB_DIRECT] = ab_source_gemm,
                                                   [AB_MMA] = ab_source_gemm_mma,
                                                   [AB_WGMMA] = ab_source_gemm_wgmma};
    const ab_gemm_variant *v = p->variant;
    const anyblas_type result = p->call->c.type;
    const ab_kernel kernel = {sources[v->engine],
                              "gemm",
                              .type = ab_is_half(result) ? ANYBLAS_F32 : result,
                              .result = result,
                              .factors = v->engine == AB_WGMMA ? p->call->a.type : 0,
                              .shape = {.group = ab_gemm_group(v)},
                              .variant = v,
                              .for_sm_90a = v->engine == AB_WGMMA};

    const int64_t groups =
        members * ab_pieces(what->rows, v->tile_rows) * ab_pieces(what->cols, v->tile_cols);
    const matrix_argument a = ab_matrix_argument(&p->sides[LEFT].factor),
                          b = ab_matrix_argument(&p->sides[RIGHT].factor);

#define COMMON                                                                                     \
    AB_MEMORY(p->memory), AB_MEMORY(c), AB_VALUE(*what), AB_FACTOR(kernel.type, alpha),            \
        AB_FACTOR(kernel.type, beta)
    if (v->engine == AB_DIRECT)
        return ab_launch(p->device, &kernel, groups, COMMON, AB_MEMORY(p->call->a.device),
                         AB_VALUE(a), AB_MEMORY(p->call->b.device), AB_VALUE(b));
    return ab_launch(p->device, &kernel, groups, COMMON, ALARM(p));
}

/* Each share of the sum goes to scratch as a member of a batch, and a second kernel adds them up.
 */
static anyblas_status multiply_in_shares(const product *p, const product_argument *what,
                                         anyblas_scalar beta)
{
    const ab_operand *c = &p->call->c;
    const ab_kernel kernel = {ab_source_merge, "merge", .type = c->type,
                              .shape = ab_shape_for(p->device, AB_SQUARE_SHAPE, c->type)};
    const matrix_argument to = {what->offset / p->parts, what->rows / p->parts, what->cols,
                                .col_step = c->col_step};
    const int64_t step = ab_share_step(p);
    product_argument each = *what;

    each.share = ab_round_up(ab_pieces(what->depth, p->shares), p->variant->tile_depth);
    each.offset = p->shares_offset * p->parts, each.ld = each.rows, each.c_step = step * p->parts;
    const cl_uint count = (cl_uint)ab_pieces(each.depth, each.share);
    AB_TRY(launch_gemm(p, &each, count, p->memory, 1, 0));
    return ab_launch(p->device, &kernel, ab_pieces(to.rows * to.cols, kernel.shape.edge),
                     AB_MEMORY(p->memory), AB_VALUE(p->shares_offset), AB_VALUE(step),
                     AB_VALUE(count), AB_MEMORY(c->device), AB_VALUE(to),
                     AB_FACTOR(c->type, p->call->alpha), AB_FACTOR(c->type, beta));
}

static anyblas_status multiply(product *p, int64_t member)
{
    const ab_call *call = p->call;
    const product_argument what = current_product(p, member);
    const anyblas_scalar beta = p->sides[LEFT].packed_k ? 1 : call->beta;

    AB_TRY(p->shares > 1 ? multiply_in_shares(p, &what, beta)
                         : launch_gemm(p, &what, ab_min(p->members, call->c.count - member),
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
                AB_TRY(pack(p, outer, member, u, k));
                AB_TRY(pack(p, inner, member, v, k));
                AB_TRY(multiply(p, member));
            }
    return ANYBLAS_OK;
}

static anyblas_status run_panels(product *p)
{
    ab_device *device = p->device;

    AB_TRY(ab_fit_scratch(device, ab_size_panels, p, &p->memory));
    if (ab_splits_floats(p->variant) && !device->alarm)
        AB_TRY(ab_create_memory(device, sizeof device->serial, &device->alarm));
    device->serial++;
    for (int64_t member = 0; member < p->call->c.count; member += p->members)
        AB_TRY(run_members(p, member));
    return ANYBLAS_OK;
}

/* A variant that fails before C is touched gives way to the next best. If that works, and the cause
 * was not a want of memory, it is struck off for good. */
static anyblas_status plan_product(ab_device *device, const ab_call *call)
{
    const ab_call t = call->c.row_step == 1 ? *call : ab_transposed_call(call);
    uint64_t excluded = device->broken, broken = device->broken;
    ab_gemm_choice choice = ab_best_gemm(device, &t, excluded);

    if (!choice.variant)
        return ab_fail(ANYBLAS_ERROR_DEVICE, "no gemm kernel fits the device's work-groups");
    for (;;) {
        const uint64_t bit = UINT64_C(1) << (choice.variant - ab_gemm_variants);
        product p = ab_describe_product(device, &t, choice);
        const anyblas_status status = run_panels(&p);

        device->ran = choice.variant->name;
        if (status == ANYBLAS_OK)
            device->broken = broken;
        if (status == ANYBLAS_OK || p.started)
            return status;
        excluded |= bit;
        broken |= status == ANYBLAS_ERROR_DEVICE ? bit : 0;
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
