/* The model of a product's time on each variant. */
#include "opencl/gemm/model.h"

#include "call/group.h"

#include <math.h>

/* An H100's compute units, the bytes that it moves in a microsecond, and the microseconds of a
 * launch. Other devices are taken to have the same proportions. */
#define UNITS 132.0
#define BANDWIDTH 2.7e6
#define LAUNCH 4.5

/* The microseconds that a stream-k split takes to add its part of a tile to C. */
#define SPLIT_TIME 7.0
enum { MOST_STREAM_K_SPLITS = 8 };

/* The microseconds of a compute unit that a group takes to start and end, however small its tile.
 */
#define LEAST_TILE_TIME 0.4

/* Split-k fills more than one wave only with parts so deep that their merge is a small cost. Such a
 * plan must win by this margin, since the model leaves out the start and the end of each part. */
enum { MOST_SPLIT_WAVES = 4, LONG_SPLIT_DEPTH = 2048 };
#define MARGIN 1.05

/* A variant for a group of products is chosen by this many of them. */
enum { SAMPLED_PRODUCTS = 64 };

/* TMA needs contiguous rows or columns that are aligned to 16 bytes, and has 32-bit coordinates. */
static bool suits_tma(const ab_profile *profile, const ab_operand *a)
{
    const int64_t step = a->row_step == 1 ? a->col_step : a->row_step;

    return ab_has_features(profile, AB_TENSOR_MAPS) && (a->row_step == 1 || a->col_step == 1) &&
           (step > 1 || a->rows * a->cols == 1) &&
           (a->offset | step | a->batch_step) * ab_types[a->type].size % 16 == 0 &&
           ab_max(a->rows, a->cols) < INT32_MAX / 4 && a->batch_step < INT64_C(1) << 36;
}

bool ab_must_pack(const ab_profile *profile, const ab_gemm_variant *v, const ab_operand *factor,
                  const ab_call *call)
{
    const ab_reading reads = v->engine->reads;
    const bool is_readable =
        ab_is_general(factor) ||
        (reads == AB_READS_ALL && (factor == &call->a || ab_is_general(&call->a)));

    return reads == AB_READS_NONE || !is_readable || ab_is_empty(factor) ||
           ab_same_place(factor, &call->c) ||
           (reads == AB_READS_TMA_ALIGNED && !suits_tma(profile, factor));
}

static bool is_usable(const ab_exec *exec, const ab_gemm_variant *v, const ab_call *call)
{
    const ab_gemm_engine *engine = v->engine;

    return engine->serves(v, call) && (engine->grouped || !call->products) &&
           engine->tier <= ab_tier_of(exec->profile, exec->settings.tier) &&
           (engine->strict || exec->settings.math != ANYBLAS_MATH_STRICT) &&
           ab_has_features(exec->profile, engine->needs | v->needs) &&
           !(exec->profile->features & v->unless) && ab_gemm_fits(exec->profile, v);
}

static double tile_time(const ab_gemm_variant *v, int64_t depth)
{
    return 2 * UNITS * v->tile_rows * v->tile_cols * (double)ab_round_up(depth, v->tile_depth) /
           (1e6 * v->speed);
}

/* The time of the last wave under stream-k. The splits of one tile add to C one after another, even
 * if they run together. */
static double tail_time(const ab_profile *profile, const ab_gemm_variant *v, int64_t tiles,
                        int64_t depth, int64_t tail_splits)
{
    const int64_t waves = ab_ceil_div(tiles % profile->units * tail_splits, profile->units);
    return (double)waves * tile_time(v, ab_ceil_div(depth, tail_splits)) +
           (double)(waves + ab_ceil_div(tail_splits, ab_max(waves, 1)) - 2) * SPLIT_TIME;
}

/* The tiles of a triangular factor differ in depth, and even out without stream-k. */
int64_t ab_stream_k_splits(const ab_profile *profile, const ab_call *call, const ab_gemm_variant *v,
                           int64_t tiles, int64_t depth)
{
    int64_t best = 1;

    if (!v->engine->stream_k || ab_has(call, AB_TRIANGULAR) || !ab_is_general(&call->c))
        return 1;
    double least = tail_time(profile, v, tiles, depth, 1);
    for (int64_t tail_splits = 2; tail_splits <= MOST_STREAM_K_SPLITS && least > SPLIT_TIME;
         tail_splits++) {
        const double time = tail_time(profile, v, tiles, depth, tail_splits);
        if (time < least)
            best = tail_splits, least = time;
    }
    return best;
}

/* A compute unit with fewer than `resident` groups runs each less efficiently. */
static double arithmetic_time(const ab_profile *profile, const ab_call *call,
                              const ab_gemm_variant *v, int64_t tiles, int64_t splits)
{
    const int64_t depth = ab_ceil_div(call->a.cols * ab_parts(call->c.type), splits);
    const int64_t tail_splits = splits > 1 ? 1 : ab_stream_k_splits(profile, call, v, tiles, depth),
                  whole = tiles / profile->units;
    const double groups = (double)ab_ceil_div(tiles * splits, profile->units);

    if (tail_splits > 1)
        return (double)whole * tile_time(v, depth) +
               tail_time(profile, v, tiles, depth, tail_splits);
    const double shortest = call->c.count > 1 && !v->engine->group ? LEAST_TILE_TIME : 0;
    return (groups + fmax(v->resident * ab_tiles_a_group(v) - groups, 0) / 4) *
           fmax(tile_time(v, depth), shortest);
}

/* A rough time in microseconds. */
static double estimate(const ab_profile *profile, const ab_call *call, const ab_gemm_variant *v,
                       int64_t tiles, int64_t splits)
{
    const double size = (double)ab_types[call->a.type].size;
    const double m = (double)call->c.rows, n = (double)call->c.cols, k = (double)call->a.cols;
    const double bandwidth = BANDWIDTH / UNITS * profile->units / (double)call->c.count;
    const double reading = k * size / bandwidth, passes = v->engine->packing_traffic;
    const bool unaligned = call->a.row_step != 1 && !suits_tma(profile, &call->a);
    const double arithmetic = arithmetic_time(profile, call, v, tiles, splits) *
                              (unaligned ? 1 + v->engine->unaligned_penalty : 1),
                 moving = (m + n) * reading + m * n * size / bandwidth;
    const double merging = LAUNCH + 2 * (double)splits * m * n * size / bandwidth;

    /* Arithmetic never hides entirely behind memory. */
    return fmax(arithmetic, moving) + fmin(arithmetic, moving) / 8 + (splits > 1 ? merging : 0) +
           v->engine->start_time +
           (ab_must_pack(profile, v, &call->a, call) ? LAUNCH + passes * m * reading : 0) +
           (ab_must_pack(profile, v, &call->b, call) ? LAUNCH + passes * n * reading : 0);
}

/* The tiles' times shared among the compute units, and the longest of them as the tail. */
static double estimate_grouped(const ab_profile *profile, const ab_call *call,
                               const ab_gemm_variant *v)
{
    const int64_t together = ab_tiles_a_group(v), parts = ab_parts(call->c.type);
    const int64_t every = ab_ceil_div(call->product_count, SAMPLED_PRODUCTS);
    ab_operand c = call->c;
    double time = 0, longest = 0;

    for (int64_t i = 0; i < call->product_count; i += every) {
        const ab_product *p = &call->products[i];
        const bool row_major = p->places[2].row_major;
        c.rows = row_major ? p->n : p->m, c.cols = row_major ? p->m : p->n, c.count = p->count;
        const double tiles =
            ceil((double)ab_count_gemm_tiles(v, &c) / (double)together) * (double)together;
        const double each = tile_time(v, p->k * parts + 1);
        time += (double)every * tiles * each, longest = fmax(longest, each);
    }
    return time / profile->units + longest * v->resident * (double)together / 2;
}

/* Of the tiles that cover a square, about this many lie wholly on one side of its diagonal. */
static int64_t count_tiles_beside(int64_t down, int64_t across)
{
    return down * across - (down * across + ab_max(down, across)) / 2;
}

/* Split-k may fill one wave of groups, or a few. */
static void consider(const ab_profile *profile, const ab_call *call, const ab_gemm_variant *v,
                     ab_gemm_choice *best, double *least)
{
    const int64_t down = ab_ceil_div(call->c.rows * ab_parts(call->c.type), v->tile_rows),
                  across = ab_ceil_div(call->c.cols, v->tile_cols);
    const int64_t order = ab_min(call->c.rows, call->c.cols); /* of a triangle */
    const int64_t unstored =
        ab_is_general(&call->c)
            ? 0
            : count_tiles_beside(ab_ceil_div(order * ab_parts(call->c.type), v->tile_rows),
                                 ab_ceil_div(order, v->tile_cols));
    const int64_t tiles = call->c.count * (down * across - unstored);
    const int64_t wave = (int64_t)v->resident * profile->units;
    const int64_t most_waves = call->c.count > 1 || tiles >= 2 * wave ? 0 : MOST_SPLIT_WAVES;

    for (int64_t waves = 0; waves <= most_waves; waves++) {
        const int64_t depth = waves > 1 ? LONG_SPLIT_DEPTH : v->engine->least_split_depth;
        const int64_t splits = waves ? ab_min(waves * wave / tiles, call->a.cols / depth) : 1;
        if (waves && splits < (waves > 1 ? 2 : v->engine->least_splits))
            continue;
        const double time = estimate(profile, call, v, tiles, splits) * (waves > 1 ? MARGIN : 1);
        if (time < *least)
            *best = (ab_gemm_choice){v, splits}, *least = time;
    }
}

ab_gemm_choice ab_best_gemm(const ab_exec *exec, const ab_call *call, uint64_t excluded)
{
    const ab_variants *variants = exec->device->variants;
    ab_gemm_choice best = {NULL, 1};
    double least = INFINITY;

    excluded |= ab_replaced_variants(variants, excluded);
    for (int i = 0; i < variants->count; i++) {
        const ab_gemm_variant *v = &variants->list[i];
        if (excluded >> i & 1 || !is_usable(exec, v, call))
            continue;
        if (!call->products) {
            consider(exec->profile, call, v, &best, &least);
            continue;
        }
        const double time = estimate_grouped(exec->profile, call, v);
        if (time < least)
            best.variant = v, least = time;
    }
    return best;
}
