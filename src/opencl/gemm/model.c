/* The model of a product's time on each variant. */
#include "opencl/gemm/model.h"

#include "call/group.h"

#include <math.h>

/* The constants here and in the engines are fitted together, so that the least estimate falls on
 * the quickest variant: see docs/performance.md. These are an H100's compute units, the bytes that
 * its memory and cache move in a microsecond, and the microseconds of a launch. Other devices are
 * taken to have the same proportions. */
#define UNITS 132.0
#define BANDWIDTH 4.6e6
#define LAUNCH 4.0

/* The microseconds that a stream-k split takes to add its part of a tile to C. */
#define SPLIT_TIME 7.0
enum { MOST_STREAM_K_SPLITS = 8 };

/* A compute unit that lacks some of its `resident` groups still takes this part of their time. */
#define ABSENT_GROUP 0.27

/* Of the times of arithmetic and memory, this part of the shorter does not hide behind the longer.
 */
#define UNHIDDEN 0.029

/* With a large triangular factor, the average tile takes TRIANGLE_TILE of a full tile's time, and
 * the deepest tiles end TRIANGLE_TAIL of that time after the others. */
#define TRIANGLE_TILE 0.38
#define TRIANGLE_TAIL 0.44

/* Reading C adds READING_C times the time of writing it. A larger tile leaves room for fewer groups
 * to hide the writing, which takes twice as long in a tile of DOUBLING_AREA elements. */
#define READING_C 2.3
#define DOUBLING_AREA 11000.0

/* The merge of split-k takes as long as this many passes over the partial sums, and these
 * microseconds for each of the parts, which it adds in turn. */
#define MERGE_PASSES 8.3
#define MERGE_PART_TIME 0.047

/* Packing takes this many times as long as its bytes alone would. */
#define PACKING_PASSES 1.9

/* Every tile reads its lines of the factors, mostly from the cache, where a byte costs this part of
 * one from memory. */
#define REREADING 0.11

/* Packing a factor only to align it pays if each of its elements is used LEAST_ALIGNED_USES times,
 * and m, n and k are all at least LEAST_ALIGNED_DEPTH. */
enum { LEAST_ALIGNED_USES = 2500, LEAST_ALIGNED_DEPTH = 512 };

enum { PACKED_EDGE = 32 }; /* packing reads whole tiles */

/* Split-k fills more than one wave only with parts so deep that their merge is a small cost. */
enum { MOST_SPLIT_WAVES = 4, LONG_SPLIT_DEPTH = 1024 };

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

/* Whether a factor's rows or columns start within lines of the cache, so that TMA asks for twice as
 * many. */
static bool straddles_lines(const ab_operand *a)
{
    const int64_t step = a->row_step == 1 ? a->col_step : a->row_step;
    return (a->offset | step | a->batch_step) * ab_types[a->type].size % AB_CACHE_LINE != 0;
}

/* On 16-bit factors, the cache limits the tensor cores. */
static bool repays_aligning(const ab_operand *factor, const ab_call *call)
{
    return ab_is_half(factor->type) && straddles_lines(factor) &&
           call->a.cols >= LEAST_ALIGNED_DEPTH &&
           (factor == &call->a ? call->c.cols : call->c.rows) >= LEAST_ALIGNED_USES &&
           ab_min(call->c.rows, call->c.cols) >= LEAST_ALIGNED_DEPTH;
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
           (reads == AB_READS_TMA_ALIGNED &&
            (!suits_tma(profile, factor) || repays_aligning(factor, call)));
}

static bool is_usable(const ab_exec *exec, const ab_gemm_variant *v, const ab_call *call)
{
    const ab_gemm_engine *engine = v->engine;

    return engine->serves(v, call) && (engine->grouped || !call->products) &&
           engine->tier <= ab_tier_of(exec->profile, exec->settings.tier) &&
           (engine->strict || exec->settings.math != ANYBLAS_MATH_STRICT);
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

/* A variant's tiles on a product, and what it must pack. */
typedef struct {
    const ab_profile *profile;
    const ab_call *call;
    const ab_gemm_variant *v;
    int64_t tiles, stored; /* all, and those that touch the stored part of C */
    bool packs[2];
} tiling;

/* The factor by which the main loop is slower on these factors. */
static double reading_penalty(const tiling *t)
{
    const ab_gemm_engine *engine = t->v->engine;
    const ab_operand *a = &t->call->a, *b = &t->call->b;
    const bool unaligned = a->row_step != 1 && !suits_tma(t->profile, a),
               structured =
                   (!ab_is_general(a) && !t->packs[0]) || (!ab_is_general(b) && !t->packs[1]);

    return 1 + unaligned * engine->unaligned_penalty + structured * engine->structured_penalty;
}

/* Of one tile. Split-k writes a dense matrix of sums in place of C. */
static double writing_time(const tiling *t, int64_t splits)
{
    const ab_gemm_variant *v = t->v;
    const ab_operand *c = &t->call->c;
    const int64_t size = ab_max(ab_types[c->type].size, sizeof(float));
    const bool aligned = splits > 1 ? c->rows * size % 16 == 0 : ab_has_whole_chunks(c);
    const double elements = (double)c->rows * (double)c->cols * (double)c->count / (double)t->tiles;
    const double crowding = v->engine->persistent ? 0 : v->tile_rows * v->tile_cols / DOUBLING_AREA;

    /* An unaligned chunk takes a store for each of its elements, of which it has up to four. */
    return elements * (double)size / v->engine->write_speed * (1 + crowding) *
           (1 + (splits == 1 && t->call->beta != 0) * READING_C +
            !aligned * v->engine->scatter_penalty * (16 / (double)size - 1) / 3);
}

/* How much a triangular factor's tiles skip, from 0 if one of them covers it to 1 if many do. */
static double skipping(const tiling *t)
{
    const ab_call *call = t->call;
    const int64_t side =
        ab_is_general(&call->a) ? t->v->tile_cols : t->v->tile_rows / ab_parts(call->c.type);

    return t->v->engine->reads_zeros ? 0
                                     : 1 - 1 / ceil((double)ab_max(call->a.cols, 1) / (double)side);
}

/* Of the busiest compute unit. The groups of tiles outside a triangle end at once, but in a single
 * wave they leave the others unevenly spread. */
static double arithmetic_time(const tiling *t, int64_t splits)
{
    const ab_gemm_variant *v = t->v;
    const int64_t depth = ab_ceil_div(t->call->a.cols * ab_parts(t->call->c.type), splits);
    const int64_t tail_splits =
        splits > 1 ? 1 : ab_stream_k_splits(t->profile, t->call, v, t->stored, depth);
    const double units = t->profile->units, full = tile_time(v, depth) * reading_penalty(t),
                 resident = v->resident * (v->engine->group ? ab_tiles_a_group(v) : 1);
    const double groups = fmax(ceil((double)(t->stored * splits) / units),
                               fmin(ceil((double)(t->tiles * splits) / units), resident));
    const double load = groups + fmax(resident - groups, 0) * ABSENT_GROUP;
    const double ends = v->engine->tile_start_time + writing_time(t, splits);

    if (ab_has(t->call, AB_TRIANGULAR))
        return load * (full + ends) +
               skipping(t) * full *
                   (TRIANGLE_TAIL * fmin(load, resident) - (1 - TRIANGLE_TILE) * load);
    return load * (full + ends) +
           (tail_splits > 1
                ? tail_time(t->profile, v, t->stored, depth, tail_splits) - tile_time(v, depth)
                : 0);
}

/* For one member's left (0) or right (1) factor. Panels are padded to whole tiles, and the left
 * ones hold a complex number twice. */
static double packing_bytes(const tiling *t, int side)
{
    const ab_gemm_variant *v = t->v;
    const ab_call *call = t->call;
    const int64_t size = ab_types[call->a.type].size, parts = ab_parts(call->c.type),
                  rows = side ? call->c.cols : call->c.rows, k = call->a.cols;
    const double read = (double)ab_max(rows, PACKED_EDGE) * (double)(ab_max(k, PACKED_EDGE) * size);

    if (v->engine->packs == AB_PACKS_MATRIX)
        return read + (double)rows * (double)(k * size);
    return read + (double)(side ? ab_round_up(rows, v->tile_cols)
                                : ab_round_up(rows * parts, v->tile_rows)) *
                      (double)(ab_round_up(k * parts, v->tile_depth) * ab_packed_real_bytes(v));
}

/* The bytes that one member's product moves, with those reread from the cache at a discount. */
static double traffic(const tiling *t)
{
    const ab_call *call = t->call;
    const double m = (double)call->c.rows, n = (double)call->c.cols;
    const double line = (double)call->a.cols * (double)ab_types[call->a.type].size;
    const double down = ceil(m * (double)ab_parts(call->c.type) / t->v->tile_rows),
                 across = ceil(n / t->v->tile_cols), stored = ab_is_general(&call->c) ? 1 : 0.5;

    return (m + n + REREADING * stored * (m * across + n * down)) * line +
           stored * m * n * (double)ab_types[call->c.type].size * (call->beta != 0 ? 2 : 1);
}

/* A rough time in microseconds. */
static double estimate(const tiling *t, int64_t splits)
{
    const ab_call *call = t->call;
    const double m = (double)call->c.rows, n = (double)call->c.cols;
    const double c_size = (double)ab_types[call->c.type].size;
    const double bandwidth = BANDWIDTH / UNITS * t->profile->units / (double)call->c.count;
    const double arithmetic = arithmetic_time(t, splits), moving = traffic(t) / bandwidth;
    double time =
        fmax(arithmetic, moving) + UNHIDDEN * fmin(arithmetic, moving) + t->v->engine->start_time;

    if (splits > 1)
        time += LAUNCH +
                (double)splits * (MERGE_PART_TIME +
                                  MERGE_PASSES * m * n * fmax(c_size, sizeof(float)) / bandwidth);
    for (int side = 0; side < 2; side++)
        time += t->packs[side] ? LAUNCH + PACKING_PASSES * packing_bytes(t, side) / bandwidth : 0;
    return time;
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

/* No estimate is less than this, which spares a small product most of them. */
static double lower_bound(const tiling *t)
{
    return t->v->engine->start_time + LAUNCH * (t->packs[0] + t->packs[1]);
}

/* Split-k may fill half a wave of groups, one wave, or a few. */
static void consider(const ab_profile *profile, const ab_call *call, const ab_gemm_variant *v,
                     ab_gemm_choice *best, double *least)
{
    const int64_t parts = ab_parts(call->c.type), wave = (int64_t)v->resident * profile->units;
    const int64_t order = ab_min(call->c.rows, call->c.cols); /* of a triangle */
    tiling t = {profile, call, v,
                .packs = {ab_must_pack(profile, v, &call->a, call),
                          ab_must_pack(profile, v, &call->b, call)}};

    if (lower_bound(&t) >= *least)
        return;
    t.stored = t.tiles = ab_count_gemm_tiles(v, &call->c);
    if (!ab_is_general(&call->c))
        t.stored -= call->c.count * count_tiles_beside(ab_ceil_div(order * parts, v->tile_rows),
                                                       ab_ceil_div(order, v->tile_cols));
    for (int64_t half_waves = 0; half_waves <= INT64_C(2) * MOST_SPLIT_WAVES;
         half_waves += half_waves < 2 ? 1 : 2) {
        const int64_t depth = half_waves > 2 ? LONG_SPLIT_DEPTH : v->engine->least_split_depth;
        if (half_waves &&
            (v->engine->group || call->a.cols < 2 * depth || lower_bound(&t) + LAUNCH >= *least))
            return;
        const int64_t splits =
            half_waves ? ab_min(half_waves * wave / 2 / t.stored, call->a.cols / depth) : 1;
        const double time = half_waves && splits < ab_max(v->engine->least_splits, 2)
                                ? INFINITY
                                : estimate(&t, splits);
        if (time < *least && ab_gemm_fits(profile, v))
            *best = (ab_gemm_choice){v, splits}, *least = time;
    }
}

ab_gemm_choice ab_best_gemm(const ab_exec *exec, const ab_call *call, ab_variant_set excluded)
{
    const ab_variants *variants = exec->device->variants;
    ab_gemm_choice best = {NULL, 1};
    double least = INFINITY;

    ab_exclude_replaced(variants, &excluded);
    for (int i = 0; i < variants->count; i++) {
        const ab_gemm_variant *v = &variants->list[i];
        if (excluded.has[i] || !is_usable(exec, v, call))
            continue;
        if (!call->products) {
            consider(exec->profile, call, v, &best, &least);
            continue;
        }
        const double time = estimate_grouped(exec->profile, call, v);
        if (time < least && ab_gemm_fits(exec->profile, v))
            best.variant = v, least = time;
    }
    return best;
}
