#include "opencl/model.h"

#include <math.h>

/* As a sum gets shorter, the split into pieces loses its lead in accuracy: see docs/performance.md.
 */
enum { LEAST_SPLIT_DEPTH = 512 };

/* A sum is shared among groups only in shares at least this deep. */
enum { LEAST_SHARE_DEPTH = 256, LEAST_PACKED_SHARES = 4 };

/* An H100's compute units, the bytes that it moves in a microsecond, and the microseconds of a
 * launch. Other devices are taken to have the same proportions. */
#define UNITS 132.0
#define BANDWIDTH 2.7e6
#define LAUNCH 5.0

/* The copy engine takes runs that start on sixteen bytes, and counts words in 32 bits. */
static bool is_mappable(const ab_device *device, const ab_operand *a)
{
    const int64_t step = a->row_step == 1 ? a->col_step : a->row_step;

    return device->has_maps && (a->row_step == 1 || a->col_step == 1) &&
           (step > 1 || a->rows * a->cols == 1) &&
           (a->offset | step | a->batch_step) * ab_types[a->type].size % 16 == 0 &&
           a->batch_step >= 0 && ab_max(a->rows, a->cols) < INT32_MAX / 4 &&
           a->batch_step < INT64_C(1) << 36;
}

bool ab_must_pack(const ab_device *device, const ab_gemm_variant *v, const ab_operand *factor,
                  const ab_call *call)
{
    if (v->engine <= AB_DIRECT)
        return v->engine == AB_PLAIN;
    if (ab_splits_floats(v) || !ab_is_general(factor) || ab_is_empty(factor) ||
        ab_same_place(factor, &call->c))
        return true;
    return v->engine == AB_STREAM ? !is_mappable(device, factor) : v->real != ANYBLAS_F64;
}

static bool serves(const ab_gemm_variant *v, const ab_call *call)
{
    if (v->engine == AB_DIRECT)
        return v->real == call->a.type && ab_is_general(&call->a) && ab_is_general(&call->b);
    if (ab_is_half(call->a.type))
        return v->real == (v->engine == AB_PLAIN ? ANYBLAS_F32 : ANYBLAS_F16);
    return v->real == ab_types[call->a.type].real &&
           (!ab_splits_floats(v) || call->a.cols >= LEAST_SPLIT_DEPTH);
}

/* A tensor variant's local memory is what its capability has, not what the driver reports. Of the
 * cards from 8.0 on, only those that end in .0 have tensor cores that are a gain for floats and
 * doubles. */
static bool fits(const ab_device *device, const ab_gemm_variant *v)
{
    const int capability = device->facts.capability;
    const int64_t local = ab_types[v->real].size * v->stages * v->tile_depth *
                          (v->tile_rows + v->tile_cols + 2 * ab_gemm_padding(v));

    if (capability < v->least_capability || capability > v->most_capability ||
        ab_gemm_group(v) > device->max_group)
        return false;
    if (v->engine <= AB_DIRECT)
        return local <= device->local_bytes;
    return ab_tier_of(device) >= (v->engine == AB_MMA ? ANYBLAS_TIER_MMA : ANYBLAS_TIER_WGMMA) &&
           (v->real == ANYBLAS_F16 || capability % 10 == 0) &&
           (v->real == ANYBLAS_F64 ? v->engine == AB_MMA || device->has_maps
                                   : device->settings.math != ANYBLAS_MATH_STRICT);
}

/* A rough time in microseconds. A unit with fewer groups than it needs runs them more slowly. */
static double estimate(const ab_device *device, const ab_call *call, const ab_gemm_variant *v,
                       int64_t tiles, int64_t shares)
{
    const double parts = ab_is_complex(call->c.type) ? 2 : 1,
                 size = (double)ab_types[call->a.type].size;
    const double m = (double)call->c.rows, n = (double)call->c.cols, k = (double)call->a.cols;
    const double bandwidth = BANDWIDTH / UNITS * device->facts.units / (double)call->c.count;
    const double groups = (double)ab_pieces(tiles * shares, device->facts.units);
    const double depth =
        (double)ab_round_up(ab_pieces(call->a.cols * (int64_t)parts, shares), v->tile_depth);
    const double arithmetic = fmax(groups, (groups + v->resident) / 2) * 2 * v->tile_rows *
                              v->tile_cols * depth * UNITS / (1e6 * v->speed);
    const double reading = k * size / bandwidth, passes = ab_splits_floats(v) ? 2.5 : 2;
    const double merging = LAUNCH + 2 * (double)shares * m * n * size / bandwidth;

    return fmax(arithmetic, (m + n) * reading) + (shares > 1 ? merging : 0) +
           (v->engine == AB_STREAM ? 3 : 0) +
           (ab_must_pack(device, v, &call->a, call) ? LAUNCH + passes * m * reading : 0) +
           (ab_must_pack(device, v, &call->b, call) ? LAUNCH + passes * n * reading : 0);
}

ab_gemm_choice ab_best_gemm(const ab_device *device, const ab_call *call, uint64_t excluded)
{
    const int64_t rows = call->c.rows * (ab_is_complex(call->c.type) ? 2 : 1);
    const bool may_share =
        call->c.count == 1 && ab_is_general(&call->c) && !ab_is_half(call->c.type);
    ab_gemm_choice best = {NULL, 1};
    double least = INFINITY;

    for (int i = 0; i < device->variants.count; i++) {
        const ab_gemm_variant *v = &device->variants.list[i];
        if (excluded >> i & 1 || !serves(v, call) || !fits(device, v))
            continue;
        const int64_t tiles =
            call->c.count * ab_pieces(rows, v->tile_rows) * ab_pieces(call->c.cols, v->tile_cols);
        const int64_t filling =
            ab_min((int64_t)v->resident * device->facts.units / tiles,
                   call->a.cols / (ab_splits_floats(v) ? LEAST_SPLIT_DEPTH : LEAST_SHARE_DEPTH));
        const int64_t options[] = {
            1, may_share && filling >= (v->engine == AB_DIRECT ? 2 : LEAST_PACKED_SHARES) ? filling
                                                                                          : 1};
        for (int j = 0; j < AB_COUNT(options); j++) {
            const double time = estimate(device, call, v, tiles, options[j]);
            if (time < least)
                best = (ab_gemm_choice){v, options[j]}, least = time;
        }
    }
    return best;
}
