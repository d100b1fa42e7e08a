/* Sizing a product's panels to its scratch. */
#include "opencl/gemm/panels.h"

#include <math.h>

/* So that a long product takes memory in proportion to its tiles, not to its operands. */
#define MOST_PACKED (INT64_C(2) << 30)

/* Tensor cores truncate as they add, so their error grows with k, and not with its square root. On
 * random data it is about 1.3e-9 k. Up to this k, that is below the 4 u sqrt(k) expected of rounded
 * sums, where u is F32's unit roundoff. */
enum { MOST_TRUNCATED_TERMS = 16384 };

int64_t ab_packed_depth(const product *p, int64_t depth)
{
    return ab_round_up(ab_max(depth, 1) * p->parts, p->variant->tile_depth);
}

double ab_step_time(const product *p)
{
    const ab_gemm_variant *v = p->variant;

    return ab_longest_time(p->exec->profile, ab_types[p->sums].real, 0,
                           (double)v->tile_rows * v->tile_cols * v->tile_depth);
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

/* Rounded up to the alignment of the split-k partial products, which follow. */
static int64_t packed_bytes(const product *p)
{
    int64_t reals = 0;

    for (const side *s = p->sides; s <= &p->sides[RIGHT]; s++)
        reals = ab_saturate(packed_reals(p, s), ab_packed_members(s, p->members), reals);
    return ab_saturate(reals, ab_packed_real_bytes(p->variant), 255) & ~INT64_C(255);
}

/* Elements from one split-k partial product to the next. */
int64_t ab_split_step(const product *p)
{
    return ab_round_up(p->sides[LEFT].height * p->sides[RIGHT].height, 4);
}

static int64_t needed_bytes(const product *p)
{
    return ab_saturate(p->splits > 1 ? p->splits * p->members * ab_split_step(p) : 0,
                       ab_types[p->sums].size, packed_bytes(p));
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

/* A launch cannot be shorter than one tile, so very long sums are taken in several panels. */
static int64_t longest_depth(const product *p)
{
    const ab_gemm_variant *v = p->variant;
    const double wave = ab_step_time(p) * p->exec->profile->units;
    const double steps = fmin(AB_LAUNCH_SECONDS / wave, INT32_MAX);

    return ab_max((int64_t)steps, 1) * p->splits * v->tile_depth / p->parts;
}

/* The depth of equal panels in which no split-k part has more than MOST_TRUNCATED_TERMS. The panels
 * are added to C with rounding. */
static int64_t accurate_depth(const product *p)
{
    const int64_t panels = ab_ceil_div(p->depth, MOST_TRUNCATED_TERMS * p->splits);

    return panels > 1 ? ab_round_up(ab_ceil_div(p->depth, panels), p->variant->tile_depth)
                      : p->depth;
}

int64_t ab_size_panels(void *plan, int64_t limit)
{
    product *p = plan;

    if (needed_bytes(p) - packed_bytes(p) > ab_min(limit, MOST_PACKED) / 2)
        p->splits = 1;
    if (!p->whole_k && !p->variant->engine->persistent)
        p->depth = ab_min(p->depth, longest_depth(p));
    if (!p->whole_k && ab_is_half(p->call->a.type) && ab_uses_tensor_cores(p->variant->engine))
        p->depth = accurate_depth(p);
    while (needed_bytes(p) > ab_min(limit, MOST_PACKED) && shrink(p))
        continue;
    p->sides[RIGHT].offset =
        packed_reals(p, &p->sides[LEFT]) * ab_packed_members(&p->sides[LEFT], p->members);
    p->splits_offset = packed_bytes(p) / ab_types[p->sums].size;
    return needed_bytes(p);
}

product ab_describe_product(ab_exec *exec, const ab_call *call, ab_gemm_choice choice)
{
    const ab_gemm_variant *variant = choice.variant;
    const int64_t parts = ab_parts(call->c.type);
    const bool over_left = ab_same_place(&call->a, &call->c);

    product p = {
        .exec = exec,
        .call = call,
        .variant = variant,
        .sums = ab_type_of_sums(call->c.type),
        .parts = parts,
        .splits = choice.splits,
        .sides = {{call->a, .parts = parts, .tile = variant->tile_rows, .height = call->c.rows},
                  {ab_transposed(&call->b), .parts = 1, .tile = variant->tile_cols,
                   .height = call->c.cols}},
        .outer = over_left ? LEFT : RIGHT,
        .whole_k = over_left || ab_same_place(&call->b, &call->c) || ab_is_half(call->c.type),
        .members = call->c.count,
        .depth = ab_max(call->a.cols, 1)};

    p.sides[LEFT].packed = ab_must_pack(exec->profile, variant, &call->a, call);
    p.sides[RIGHT].packed = ab_must_pack(exec->profile, variant, &call->b, call);
    p.sides[LEFT].packed_row = p.sides[RIGHT].packed_row = -1;
    if (variant->engine->packs == AB_PACKS_MATRIX)
        p.sides[LEFT].parts = 1, p.sides[LEFT].tile /= parts;
    return p;
}
