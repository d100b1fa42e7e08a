#include "opencl/tuning.h"

#include <limits.h>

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
#define F32 ANYBLAS_F32
#define F64 ANYBLAS_F64

/* Only compute capabilities 8.0, 9.0 and 10.0 have FP64 tensor cores that are a gain. */
const ab_gemm_variant ab_gemm_variants[] = {
    /*                                 capability  tile          item    stages padding speed */
    {"gemm plain 128x128", F32, false, NVIDIA,     128, 128, 8,  8,  16, 2,     0,      50},
    {"gemm plain 128x64",  F32, false, ANY,        128, 64,  8,  8,  8,  2,     0,      46},
    {"gemm plain 64x64",   F32, false, ANY,        64,  64,  16, 8,  4,  2,     0,      40},
    {"gemm plain 32x32",   F32, false, ANY,        32,  32,  8,  4,  4,  2,     0,      20},
    {"gemm mma 128x128",   F64, true,  90, 100,    128, 128, 32, 64, 32, 3,     4,      58},
    {"gemm mma 128x64",    F64, true,  90, 100,    128, 64,  16, 32, 32, 4,     4,      52},
    {"gemm mma 64x64",     F64, true,  90, 100,    64,  64,  16, 32, 32, 4,     4,      40},
    {"gemm mma 128x128",   F64, true,  80, 80,     128, 128, 16, 64, 32, 4,     4,      40},
    {"gemm plain 128x64",  F64, false, NVIDIA,     128, 64,  8,  8,  8,  2,     0,      23},
    {"gemm plain 64x64",   F64, false, ANY,        64,  64,  8,  8,  4,  2,     0,      20},
    {"gemm plain 32x32",   F64, false, ANY,        32,  32,  8,  4,  4,  2,     0,      12},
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
    return (v->tensor ? 32 : 1) * (v->tile_rows / v->item_rows) * (v->tile_cols / v->item_cols);
}

/* A tensor variant's local memory is what its capability has, not what the driver reports. */
static bool is_usable(const ab_device *device, const ab_gemm_variant *v)
{
    const int64_t local =
        ab_types[v->real].size * v->stages * v->tile_depth * (v->tile_rows + v->tile_cols);

    return !(device->broken >> (v - ab_gemm_variants) & 1) &&
           device->facts.capability >= v->least_capability &&
           device->facts.capability <= v->most_capability &&
           ab_gemm_group(v) <= device->max_group &&
           (v->tensor ? device->settings.math != ANYBLAS_MATH_STRICT
                      : local <= device->local_bytes);
}

const ab_gemm_variant *ab_best_gemm(const ab_device *device, anyblas_type type, int64_t rows,
                                    int64_t cols, int64_t count)
{
    const ab_gemm_variant *best = NULL;
    double least = 0;

    for (int i = 0; i < AB_COUNT(ab_gemm_variants); i++) {
        const ab_gemm_variant *v = &ab_gemm_variants[i];
        if (v->real != (ab_is_double(type) ? F64 : F32) || !is_usable(device, v))
            continue;
        const int64_t tiles = count * ab_pieces(rows, v->tile_rows) * ab_pieces(cols, v->tile_cols);
        const double time =
            (double)ab_pieces(tiles, device->facts.units) * v->tile_rows * v->tile_cols / v->speed;
        if (!best || time < least)
            best = v, least = time;
    }
    return best;
}
