#include "opencl/gemm/panels.h"

/* So that a long product takes memory in proportion to its tiles, not to its operands. */
#define MOST_PACKED (INT64_C(2) << 30)

int64_t ab_packed_depth(const product *p, int64_t depth)
{
    return ab_round_up(ab_max(depth, 1) * p->parts, p->variant->tile_depth);
}

/* Of one member. */
static int64_t packed_reals(const product *p, const side *s)
{
    return s->packed ? ab_saturate(ab_round_up(s->height * s->parts, s->tile),
                                   ab_packed_depth(p, p->depth), 0)
                     : 0;
}

/* A factor that all members share is packed once. */
int64_t ab_packed_members(const side *s, int64_t members)
{
    return s->factor.batch_step ? members : 1;
}

int64_t ab_packed_step(const product *p, const side *s)
{
    return s->factor.batch_step ? packed_reals(p, s) : 0;
}

/* Rounded up to where the shares may start. */
static int64_t packed_bytes(const product *p)
{
    const ab_gemm_variant *v = p->variant;
    int64_t reals = 0;

    for (const side *s = p->sides; s <= &p->sides[RIGHT]; s++)
        reals = ab_saturate(packed_reals(p, s), ab_packed_members(s, p->members), reals);
    return ab_saturate(reals,
                       ab_splits_floats(v)
                           ? 6
                           : ab_types[v->type == ANYBLAS_C64 ? ANYBLAS_F64 : v->type].size,
                       255) &
           ~INT64_C(255);
}

/* Elements from one share to the next. */
int64_t ab_share_step(const product *p)
{
    return ab_round_up(p->sides[LEFT].height * p->sides[RIGHT].height, 4);
}

static int64_t needed_bytes(const product *p)
{
    return ab_saturate(p->shares > 1 ? p->shares * ab_share_step(p) : 0, ab_types[p->sums].size,
                       packed_bytes(p));
}

static int64_t least_height(const side *s)
{
    return s->packed ? s->tile / s->parts : s->height;
}

/* Halves the batch, or else the longest of the three extents that can still be halved. */
static bool shrink(product *p)
{
    int64_t *const extents[] = {&p->sides[LEFT].height, &p->sides[RIGHT].height, &p->depth};
    const int64_t units[] = {least_height(&p->sides[LEFT]), least_height(&p->sides[RIGHT]),
                             p->whole_k ? p->depth : p->variant->tile_depth / p->parts};
    int longest = -1;

    if (p->members > 1) {
        p->members = ab_ceil_div(p->members, 2);
        return true;
    }
    for (int i = 0; i < AB_COUNT(extents); i++)
        if (*extents[i] > units[i] && (longest < 0 || *extents[i] > *extents[longest]))
            longest = i;
    if (longest >= 0)
        *extents[longest] = ab_round_up(ab_ceil_div(*extents[longest], 2), units[longest]);
    return longest >= 0;
}

int64_t ab_size_panels(void *plan, int64_t room)
{
    product *p = plan;

    if (needed_bytes(p) - packed_bytes(p) > ab_min(room, MOST_PACKED) / 2)
        p->shares = 1;
    while (needed_bytes(p) > ab_min(room, MOST_PACKED) && shrink(p))
        continue;
    p->sides[RIGHT].offset =
        packed_reals(p, &p->sides[LEFT]) * ab_packed_members(&p->sides[LEFT], p->members);
    p->shares_offset = packed_bytes(p) / ab_types[p->sums].size;
    return needed_bytes(p);
}

product ab_describe_product(ab_device *device, const ab_call *call, ab_gemm_choice choice)
{
    const ab_gemm_variant *variant = choice.variant;
    const int64_t parts = ab_parts(call->c.type);
    const bool over_left = ab_same_place(&call->a, &call->c);

    product p = {
        .device = device,
        .call = call,
        .variant = variant,
        .sums = ab_is_half(call->c.type) ? ANYBLAS_F32 : call->c.type,
        .parts = parts,
        .shares = choice.shares,
        .sides = {{call->a, .parts = parts, .tile = variant->tile_rows, .height = call->c.rows},
                  {ab_transposed(&call->b), .parts = 1, .tile = variant->tile_cols,
                   .height = call->c.cols}},
        .outer = over_left ? LEFT : RIGHT,
        .whole_k = over_left || ab_same_place(&call->b, &call->c) || ab_is_half(call->c.type),
        .members = call->c.count,
        .depth = ab_max(call->a.cols, 1)};

    p.sides[LEFT].packed = ab_must_pack(device, variant, &call->a, call);
    p.sides[RIGHT].packed = ab_must_pack(device, variant, &call->b, call);
    p.sides[LEFT].packed_row = p.sides[RIGHT].packed_row = -1;
    if (ab_reads_matrices(variant))
        p.sides[LEFT].parts = 1, p.sides[LEFT].tile /= parts;
    return p;
}
