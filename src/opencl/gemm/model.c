#include "opencl/gemm/model.h"

#include <math.h>

/* On shorter sums the split loses its lead in accuracy: see docs/performance.md. */
enum { LEAST_SPLIT_DEPTH = 512 };

/* A sum is shared among groups only in shares at least this deep. Except in the direct kernels,
 * it takes this many to repay the merge. */
enum { LEAST_SHARE_DEPTH = 256, LEAST_SHARES = 4 };

/* An H100's compute units, the bytes that it moves in a microsecond, and the microseconds of a
 * launch. Other devices are taken to have the same proportions. */
#define UNITS 132.0
#define BANDWIDTH 2.7e6
#define LAUNCH 4.5

/* The microseconds that a streaming kernel takes to start, and to add a part of a tile to C. */
#define START 3.0
#define TURN 7.0
enum { MOST_TURNS = 8 };

/* The copy engine takes runs that start on sixteen bytes, and counts words in 32 bits. */
static bool is_mappable(const ab_device *device, const ab_operand *a)
{
    const int64_t step = a->row_step == 1 ? a->col_step : a->row_step;

    return device->has_maps && (a->row_step == 1 || a->col_step == 1) &&
           (step > 1 || a->rows * a->cols == 1) &&
           (a->offset | step | a->batch_step) * ab_types[a->type].size % 16 == 0 &&
           ab_max(a->rows, a->cols) < INT32_MAX / 4 && a->batch_step < INT64_C(1) << 36;
}

bool ab_must_pack(const ab_device *device, const ab_gemm_variant *v, const ab_operand *factor,
                  const ab_call *call)
{
    if (v->engine <= AB_DIRECT)
        return v->engine == AB_PLAIN;
    if (ab_splits_floats(v) || !ab_is_general(factor) || ab_is_empty(factor) ||
        ab_same_place(factor, &call->c))
        return true;
    return v->engine == AB_STREAM ? !is_mappable(device, factor) : !ab_reads_matrices(v);
}

static bool serves(const ab_gemm_variant *v, const ab_call *call)
{
    if (v->engine == AB_DIRECT)
        return v->type == call->a.type && ab_is_general(&call->a) && ab_is_general(&call->b);
    if (ab_reads_matrices(v))
        return v->type == call->a.type;
    if (ab_is_half(call->a.type))
        return v->type == (v->engine == AB_PLAIN ? ANYBLAS_F32 : ANYBLAS_F16);
    return v->type == ab_types[call->a.type].real &&
           (!ab_splits_floats(v) || call->a.cols >= LEAST_SPLIT_DEPTH);
}

/* A tensor variant's local memory is what its capability has, not what the driver reports. Of the
 * cards from 8.0 on, only those that end in .0 have tensor cores that are a gain for F32 and F64.
 */
static bool fits(const ab_device *device, const ab_gemm_variant *v)
{
    const int capability = device->facts.capability;

    if (capability < v->least_capability || capability > v->most_capability ||
        !ab_gemm_fits(device, v))
        return false;
    if (v->engine <= AB_DIRECT)
        return true;
    return ab_tier_of(device) >= (v->engine == AB_MMA ? ANYBLAS_TIER_MMA : ANYBLAS_TIER_WGMMA) &&
           (v->type == ANYBLAS_F16 || capability % 10 == 0) &&
           (ab_reads_matrices(v) ? v->engine == AB_MMA || device->has_maps
                                 : device->settings.math != ANYBLAS_MATH_STRICT);
}

static double tile_time(const ab_gemm_variant *v, int64_t depth)
{
    return 2 * UNITS * v->tile_rows * v->tile_cols * (double)ab_round_up(depth, v->tile_depth) /
           (1e6 * v->speed);
}

/* Turns at one tile that run together still add to C one after another. */
static double tail_time(const ab_device *device, const ab_gemm_variant *v, int64_t tiles,
                        int64_t depth, int64_t turns)
{
    const int64_t waves = ab_ceil_div(tiles % device->facts.units * turns, device->facts.units);
    return (double)waves * tile_time(v, ab_ceil_div(depth, turns)) +
           (double)(waves + ab_ceil_div(turns, ab_max(waves, 1)) - 2) * TURN;
}

/* Floats take no turns, so that their plain fallback sums in the strict order. The tiles of a
 * triangular factor differ in depth, and even out without them. */
int64_t ab_tail_turns(const ab_device *device, const ab_call *call, const ab_gemm_variant *v,
                      int64_t tiles, int64_t depth)
{
    int64_t best = 1;

    if (v->engine != AB_STREAM || !ab_reads_matrices(v) || call->operation == AB_TRMM ||
        !ab_is_general(&call->c))
        return 1;
    double least = tail_time(device, v, tiles, depth, 1);
    for (int64_t turns = 2; turns <= MOST_TURNS && least > TURN; turns++) {
        const double time = tail_time(device, v, tiles, depth, turns);
        if (time < least)
            best = turns, least = time;
    }
    return best;
}

/* A unit with fewer groups than it needs runs them more slowly. */
static double arithmetic_time(const ab_device *device, const ab_call *call,
                              const ab_gemm_variant *v, int64_t tiles, int64_t shares)
{
    const int64_t depth = ab_ceil_div(call->a.cols * ab_parts(call->c.type), shares);
    const int64_t turns = shares > 1 ? 1 : ab_tail_turns(device, call, v, tiles, depth),
                  whole = tiles / device->facts.units;
    const double groups = (double)ab_ceil_div(tiles * shares, device->facts.units);

    if (turns > 1)
        return (double)whole * tile_time(v, depth) + tail_time(device, v, tiles, depth, turns);
    return (groups + fmax(v->resident - groups, 0) / 4) * tile_time(v, depth);
}

/* How much longer the FP64 mma kernels take when A runs along k, unaligned. */
static double misalignment(const ab_device *device, const ab_call *call, const ab_gemm_variant *v)
{
    return v->engine == AB_MMA && ab_reads_matrices(v) && call->a.row_step != 1 &&
                   !is_mappable(device, &call->a)
               ? 1.17
               : 1;
}

/* A rough time in microseconds. */
static double estimate(const ab_device *device, const ab_call *call, const ab_gemm_variant *v,
                       int64_t tiles, int64_t shares)
{
    const double size = (double)ab_types[call->a.type].size;
    const double m = (double)call->c.rows, n = (double)call->c.cols, k = (double)call->a.cols;
    const double bandwidth = BANDWIDTH / UNITS * device->facts.units / (double)call->c.count;
    const double reading = k * size / bandwidth, passes = ab_splits_floats(v) ? 2.5 : 2;
    const double arithmetic = arithmetic_time(device, call, v, tiles, shares) *
                              misalignment(device, call, v),
                 moving = (m + n) * reading + m * n * size / bandwidth;
    const double merging = LAUNCH + 2 * (double)shares * m * n * size / bandwidth;

    /* Arithmetic never hides entirely behind memory. */
    return fmax(arithmetic, moving) + fmin(arithmetic, moving) / 8 + (shares > 1 ? merging : 0) +
           (v->engine == AB_STREAM ? START : 0) +
           (ab_must_pack(device, v, &call->a, call) ? LAUNCH + passes * m * reading : 0) +
           (ab_must_pack(device, v, &call->b, call) ? LAUNCH + passes * n * reading : 0);
}

ab_gemm_choice ab_best_gemm(const ab_device *device, const ab_call *call, uint64_t excluded)
{
    const int64_t rows = call->c.rows * ab_parts(call->c.type);

    ab_gemm_choice best = {NULL, 1};
    double least = INFINITY;

    excluded |= ab_replaced_variants(&device->variants, excluded);
    for (int i = 0; i < device->variants.count; i++) {
        const ab_gemm_variant *v = &device->variants.list[i];
        if (excluded >> i & 1 || !serves(v, call) || !fits(device, v))
            continue;
        const int64_t down = ab_ceil_div(rows, v->tile_rows),
                      across = ab_ceil_div(call->c.cols, v->tile_cols);
        const int64_t tiles =
            call->c.count *
            (ab_is_general(&call->c) ? down * across : (down * across + ab_max(down, across)) / 2);
        const int64_t filling =
            ab_min((int64_t)v->resident * device->facts.units / tiles,
                   call->a.cols / (ab_splits_floats(v) ? LEAST_SPLIT_DEPTH : LEAST_SHARE_DEPTH));
        const bool shares =
            call->c.count == 1 && filling >= (v->engine == AB_DIRECT ? 2 : LEAST_SHARES);
        const int64_t options[] = {1, filling};
        for (int j = 0; j <= shares; j++) {
            const double time = estimate(device, call, v, tiles, options[j]);
            if (time < least)
                best = (ab_gemm_choice){v, options[j]}, least = time;
        }
    }
    return best;
}
