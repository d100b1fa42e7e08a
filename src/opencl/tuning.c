#include "opencl/tuning.h"

#include <limits.h>
#include <math.h>

/* All values were measured on NVIDIA's Hopper cards. */

/* clang-format off */
static const ab_shape shapes[][3] = {
    /* element bytes:     up to 4        8              16 */
    [AB_MAP_SHAPE]    = {{256, 4, 0},  {256, 2, 0},  {256, 2, 0}},
    [AB_DOT_SHAPE]    = {{256, 4, 0},  {256, 4, 0},  {256, 2, 0}},
    [AB_REDUCE_SHAPE] = {{256, 8, 0},  {256, 8, 0},  {256, 4, 0}},
    [AB_SQUARE_SHAPE] = {{128, 0, 32}, {128, 0, 32}, {64, 0, 16}},
};

#define ANY 0, INT_MAX
#define NVIDIA 1, INT_MAX /* 255 registers a work-item */
#define F16 ANYBLAS_F16
#define F32 ANYBLAS_F32
#define F64 ANYBLAS_F64

/* As a sum gets shorter, the split into pieces loses its lead in accuracy: see docs/performance.md. */
enum { LEAST_SPLIT_DEPTH = 512 };

/* A sum is shared among groups only in shares at least this deep, and after packing only in this
 * many: fewer do not repay the merge. */
enum { LEAST_SHARE_DEPTH = 256, LEAST_PACKED_SHARES = 4 };

/* An H100's compute units, the bytes that it moves in a microsecond, and the microseconds of a
 * launch. Other devices are taken to have the same proportions. */
#define UNITS 132.0
#define BANDWIDTH 2.7e6
#define LAUNCH 5.0

/* Only compute capabilities 8.0, 9.0 and 10.0 have FP64 tensor cores that are a gain. */
const ab_gemm_variant ab_gemm_variants[] = {
    /* name, type, engine, capabilities, tile, item, stages, padding, resident, speed */
    {"gemm wgmma 256x128",  F16, AB_WGMMA,  90, 90,  256, 128, 64,  256, 16,  4, 0, 1, 600},
    {"gemm split 128x128",  F32, AB_WGMMA,  90, 90,  128, 128, 32,  128, 16,  4, 0, 1, 125},
    {"gemm plain 128x128",  F32, AB_PLAIN,  NVIDIA,  128, 128,  8,    8, 16,  2, 0, 2,  50},
    {"gemm plain 128x64",   F32, AB_PLAIN,  ANY,     128,  64,  8,    8,  8,  2, 0, 3,  46},
    {"gemm plain 64x64",    F32, AB_PLAIN,  ANY,      64,  64, 16,    8,  4,  2, 0, 3,  40},
    {"gemm plain 32x32",    F32, AB_PLAIN,  ANY,      32,  32,  8,    4,  4,  2, 0, 8,  20},
    {"gemm direct 64x64",   F32, AB_DIRECT, ANY,      64,  64, 16,    8,  4,  2, 4, 3,  30},
    {"gemm direct 32x32",   F32, AB_DIRECT, ANY,      32,  32, 32,    4,  4,  2, 4, 6,  20},
    {"gemm direct 128x16",  F32, AB_DIRECT, ANY,     128,  16, 16,    4,  4,  2, 4, 5,  22},
    {"gemm direct 16x128",  F32, AB_DIRECT, ANY,      16, 128, 16,    4,  4,  2, 4, 5,  22},
    {"gemm mma 128x128",    F64, AB_MMA,    90, 100, 128, 128, 32,   64, 32,  3, 4, 1,  58},
    {"gemm mma 128x64",     F64, AB_MMA,    90, 100, 128,  64, 16,   32, 32,  4, 4, 2,  52},
    {"gemm mma 64x64",      F64, AB_MMA,    90, 100,  64,  64, 16,   32, 32,  4, 4, 3,  40},
    {"gemm mma 128x128",    F64, AB_MMA,    80, 80,  128, 128, 16,   64, 32,  4, 4, 1,  40},
    {"gemm plain 128x64",   F64, AB_PLAIN,  NVIDIA,  128,  64,  8,    8,  8,  2, 0, 2,  23},
    {"gemm plain 64x64",    F64, AB_PLAIN,  ANY,      64,  64,  8,    8,  4,  2, 0, 3,  20},
    {"gemm plain 32x32",    F64, AB_PLAIN,  ANY,      32,  32,  8,    4,  4,  2, 0, 8,  12},
    {"gemm direct 32x32",   F64, AB_DIRECT, ANY,      32,  32, 16,    4,  2,  2, 2, 4,  12},
    {"gemm direct 128x16",  F64, AB_DIRECT, ANY,     128,  16,  8,    4,  4,  2, 2, 4,  14},
    {"gemm direct 16x128",  F64, AB_DIRECT, ANY,      16, 128,  8,    4,  4,  2, 2, 4,  14},
};
/* clang-format on */

_Static_assert(AB_COUNT(ab_gemm_variants) <= 64, "a device's `broken` has a bit for each");

ab_shape ab_shape_for(const ab_device *device, ab_shape_kind kind, anyblas_type type)
{
    ab_shape shape = shapes[kind][ab_types[type].size / 8];

    while (shape.group > device->max_group)
        shape.group /= 2;
    shape.edge = (int)ab_min(shape.edge, shape.group);
    return shape;
}

int ab_gemm_group(const ab_gemm_variant *v)
{
    const int items = (v->tile_rows / v->item_rows) * (v->tile_cols / v->item_cols);
    return v->engine <= AB_DIRECT ? items
                                  : 32 * (items + (v->engine == AB_WGMMA)); /* and a producer */
}

static bool serves(const ab_gemm_variant *v, const ab_call *call)
{
    if (v->engine == AB_DIRECT)
        return v->real == call->a.type && ab_is_general(&call->a) && ab_is_general(&call->b);
    if (ab_is_half(call->a.type))
        return v->real == (v->engine == AB_PLAIN ? F32 : F16);
    return v->real == ab_types[call->a.type].real &&
           (!ab_splits_floats(v) || call->a.cols >= LEAST_SPLIT_DEPTH);
}

/* A tensor variant's local memory is what its capability has, not what the driver reports. */
static bool fits(const ab_device *device, const ab_gemm_variant *v)
{
    const int64_t local = ab_types[v->real].size * v->stages * v->tile_depth *
                          (v->tile_rows + v->tile_cols + 2 * v->padding);

    return device->facts.capability >= v->least_capability &&
           device->facts.capability <= v->most_capability &&
           ab_gemm_group(v) <= device->max_group &&
           (v->engine <= AB_DIRECT ? local <= device->local_bytes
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
    const double reading = (m + n) * k * size / bandwidth;
    const double packing = 2 * LAUNCH + reading * (ab_splits_floats(v) ? 2.5 : 2);
    const double merging = LAUNCH + 2 * (double)shares * m * n * size / bandwidth;

    return fmax(arithmetic, reading) + (v->engine == AB_DIRECT ? 0 : packing) +
           (shares > 1 ? merging : 0);
}

ab_gemm_choice ab_best_gemm(const ab_device *device, const ab_call *call, uint64_t excluded)
{
    const int64_t rows = call->c.rows * (ab_is_complex(call->c.type) ? 2 : 1);
    const bool may_share =
        call->c.count == 1 && ab_is_general(&call->c) && !ab_is_half(call->c.type);
    ab_gemm_choice best = {NULL, 1};
    double least = INFINITY;

    for (int i = 0; i < AB_COUNT(ab_gemm_variants); i++) {
        const ab_gemm_variant *v = &ab_gemm_variants[i];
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
