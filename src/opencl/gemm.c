/* The planner of products: pack both factors, then multiply, in panels if the room is short. */
#include "opencl/planner.h"
#include "opencl/program.h"
#include "opencl/workspace.h"

/* Larger panels gain nothing measurable. */
#define MOST_PACKED (INT64_C(2) << 30)

enum { LEFT, RIGHT };

/* The right factor is held transposed, so that both are rows by k. */
typedef struct {
    ab_operand factor;
    int64_t parts;  /* rows of reals that each row packs into */
    int64_t tile;   /* rows of reals in a packed panel */
    int64_t height; /* rows packed at once */
    int64_t offset; /* of the packed copy, in reals */
    int64_t packed_row, packed_k, packed_member;
} side;

typedef struct {
    ab_device *device;
    const ab_call *call;
    const ab_gemm_variant *variant;
    int64_t parts; /* reals in an element */
    side sides[2];
    int outer;       /* the side whose panels change least often */
    bool whole_k;    /* that side is C, which is about to be overwritten; or C is too coarse for
                        partial sums */
    int64_t members; /* of the batch, packed at once */
    int64_t depth;   /* k packed at once */
    cl_mem memory;
    bool started, variant_failed;
} product;

static int64_t packed_depth(const product *p, int64_t depth)
{
    return ab_round_up(ab_max(depth, 1) * p->parts, p->variant->tile_depth);
}

/* Of one member. */
static int64_t packed_reals(const product *p, const side *s)
{
    return ab_saturate(ab_pieces(s->height * s->parts, s->tile) * (s->tile + p->variant->padding),
                       packed_depth(p, p->depth), 0);
}

/* A factor that all members share is packed once. */
static int64_t packed_members(const side *s, int64_t members)
{
    return s->factor.batch_step ? members : 1;
}

static int64_t packed_step(const product *p, const side *s)
{
    return s->factor.batch_step ? packed_reals(p, s) : 0;
}

static int64_t packed_bytes(const product *p)
{
    int64_t reals = 0;

    for (const side *s = p->sides; s <= &p->sides[RIGHT]; s++)
        reals = ab_saturate(packed_reals(p, s), packed_members(s, p->members), reals);
    return ab_saturate(reals, ab_types[p->variant->real].size, 0);
}

/* Halves the batch, or else the longest of the three extents that can still be halved. */
static bool shrink(product *p)
{
    int64_t *const extents[] = {&p->sides[LEFT].height, &p->sides[RIGHT].height, &p->depth};
    const int64_t units[] = {p->sides[LEFT].tile / p->parts, p->sides[RIGHT].tile,
                             p->whole_k ? p->depth : p->variant->tile_depth / p->parts};
    int longest = -1;

    if (p->members > 1) {
        p->members = ab_pieces(p->members, 2);
        return true;
    }
    for (int i = 0; i < AB_COUNT(extents); i++)
        if (*extents[i] > units[i] && (longest < 0 || *extents[i] > *extents[longest]))
            longest = i;
    if (longest >= 0)
        *extents[longest] = ab_round_up(ab_pieces(*extents[longest], 2), units[longest]);
    return longest >= 0;
}

static int64_t size_panels(void *plan, int64_t room)
{
    product *p = plan;

    while (packed_bytes(p) > ab_min(room, MOST_PACKED) && shrink(p))
        continue;
    p->sides[RIGHT].offset =
        packed_reals(p, &p->sides[LEFT]) * packed_members(&p->sides[LEFT], p->members);
    return packed_bytes(p);
}

static anyblas_status pack(product *p, side *s, int64_t member, int64_t row, int64_t k)
{
    const anyblas_type type = s->factor.type;
    const ab_kernel kernel = {ab_source_pack, "pack", .type = type,
                              .shape = ab_shape_for(p->device, AB_SQUARE_SHAPE, type)};
    matrix_argument from = ab_matrix_argument(&s->factor);

    if (s->packed_row == row && s->packed_k == k &&
        (s->packed_member == member || !from.batch_step))
        return ANYBLAS_OK;
    s->packed_row = row, s->packed_k = k, s->packed_member = member;
    from.offset += member * from.batch_step;
    from.rows = ab_min(from.rows, row + s->height);
    from.cols = ab_min(from.cols, k + p->depth);
    const pack_argument to = {.first_row = row,
                              .first_k = k,
                              .offset = s->offset,
                              .rows = ab_round_up((from.rows - row) * s->parts, s->tile),
                              .depth = packed_depth(p, from.cols - k),
                              .batch_step = packed_step(p, s),
                              .panel_shift = __builtin_ctz((unsigned)s->tile),
                              .pitch = s->tile + p->variant->padding,
                              .margin = s->tile + p->variant->tile_depth,
                              .left = s == &p->sides[LEFT]};
    return ab_launch(p->device, &kernel,
                     packed_members(s, ab_min(p->members, s->factor.count - member)) *
                         ab_pieces(to.rows / s->parts, kernel.shape.edge) *
                         ab_pieces(to.depth / p->parts, kernel.shape.edge),
                     AB_MEMORY(s->factor.device), AB_VALUE(from), AB_MEMORY(p->memory),
                     AB_VALUE(to));
}

/* How far from its diagonal a factor may be other than zero. */
static int64_t reach(const ab_operand *a, int64_t stored)
{
    return ab_is_mirrored(a) ? AB_ALL : stored;
}

/* Multiplies the two panels that were packed last. */
static anyblas_status multiply(product *p, int64_t member)
{
    const ab_gemm_variant *v = p->variant;
    const side *left = &p->sides[LEFT], *right = &p->sides[RIGHT];
    const ab_operand *a = &left->factor, *b = &right->factor, *c = &p->call->c;
    const int64_t i = left->packed_row, j = right->packed_row, k = left->packed_k;
    const ab_kernel kernel = {v->tensor ? ab_source_gemm_mma : ab_source_gemm,
                              "gemm",
                              .type = ab_is_half(c->type) ? ANYBLAS_F32 : c->type,
                              .result = c->type,
                              .shape = {.group = ab_gemm_group(v)},
                              .variant = v};
    const product_argument what = {.offset =
                                       (ab_position(c, i, j) + member * c->batch_step) * p->parts,
                                   .ld = c->col_step * p->parts,
                                   .rows = ab_min(left->height, c->rows - i) * p->parts,
                                   .cols = ab_min(right->height, c->cols - j),
                                   .depth = packed_depth(p, ab_min(p->depth, a->cols - k)),
                                   .b_offset = right->offset,
                                   .a_from = (i - k - reach(a, a->below)) * p->parts,
                                   .a_to = (i - k + reach(a, a->above)) * p->parts,
                                   .b_from = (j - k - reach(b, b->below)) * p->parts,
                                   .b_to = (j - k + reach(b, b->above)) * p->parts,
                                   .a_step = packed_step(p, left),
                                   .b_step = packed_step(p, right),
                                   .c_step = c->batch_step * p->parts,
                                   .c_from = j - i - c->above,
                                   .c_to = j - i + c->below,
                                   .real_diagonal = c->hermitian,
                                   .by_cols = !ab_is_general(b),
                                   .backwards = !a->above || !b->above};

    AB_TRY(ab_launch(p->device, &kernel,
                     ab_min(p->members, c->count - member) * ab_pieces(what.rows, v->tile_rows) *
                         ab_pieces(what.cols, v->tile_cols),
                     AB_MEMORY(p->memory), AB_MEMORY(c->device), AB_VALUE(what),
                     AB_FACTOR(kernel.type, p->call->alpha),
                     AB_FACTOR(kernel.type, k ? 1 : p->call->beta)));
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
                const anyblas_status status = multiply(p, member);
                p->variant_failed = status == ANYBLAS_ERROR_DEVICE && !p->started;
                AB_TRY(status);
            }
    return ANYBLAS_OK;
}

static anyblas_status run_panels(product *p)
{
    AB_TRY(ab_fit_scratch(p->device, size_panels, p, &p->memory));
    for (int64_t member = 0; member < p->call->c.count; member += p->members)
        AB_TRY(run_members(p, member));
    return ANYBLAS_OK;
}

static product describe(ab_device *device, const ab_call *call, const ab_gemm_variant *variant)
{
    const int64_t parts = ab_is_complex(call->c.type) ? 2 : 1;
    const bool over_left = ab_same_place(&call->a, &call->c);

    return (product){
        .device = device,
        .call = call,
        .variant = variant,
        .parts = parts,
        .sides = {{call->a, parts, variant->tile_rows, call->c.rows, 0, -1, -1, -1},
                  {ab_transposed(&call->b), 1, variant->tile_cols, call->c.cols, 0, -1, -1, -1}},
        .outer = over_left ? LEFT : RIGHT,
        .whole_k = over_left || ab_same_place(&call->b, &call->c) || ab_is_half(call->c.type),
        .members = call->c.count,
        .depth = ab_max(call->a.cols, 1)};
}

/* A variant that fails before C is touched is struck off, and the next best takes the call. */
static anyblas_status plan_product(ab_device *device, const ab_call *call)
{
    const ab_call t = call->c.row_step == 1 ? *call : ab_transposed_call(call);
    const int64_t rows = t.c.rows * (ab_is_complex(t.c.type) ? 2 : 1);
    const uint64_t broken_before = device->broken;
    const ab_gemm_variant *variant = ab_best_gemm(device, t.c.type, rows, t.c.cols, t.c.count);

    if (!variant)
        return ab_fail(ANYBLAS_ERROR_DEVICE, "no gemm kernel fits the device's work-groups");
    for (;;) {
        product p = describe(device, &t, variant);

        const anyblas_status status = run_panels(&p);
        device->ran = variant->name;
        if (!p.variant_failed)
            return status;
        device->broken |= UINT64_C(1) << (variant - ab_gemm_variants);
        variant = ab_best_gemm(device, t.c.type, rows, t.c.cols, t.c.count);
        if (!variant) {
            device->broken = broken_before; /* the fault is the device's, and may pass */
            return status;
        }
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
