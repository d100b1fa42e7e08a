#include "opencl/variants.h"

#include "core/integer.h"

#include <limits.h>
#include <string.h>

/* clang-format off */
#define ANY 0, INT_MAX
#define NVIDIA 1, INT_MAX /* 255 registers a work-item */
#define AMPERE 80, INT_MAX
#define HOPPER 90, 90
#define FULL 80, 100
#define F16 ANYBLAS_F16
#define F32 ANYBLAS_F32
#define F64 ANYBLAS_F64

/* Measured on an H100. */
static const ab_gemm_variant built_in[] = {
    /* name, type, engine, capabilities, tile, item, stages, resident, speed */
    {"gemm wgmma 256x128",        F16, AB_STREAM, HOPPER,  256, 128, 64,  256, 16,  4, 1, 700},
    {"gemm wgmma 128x128",        F16, AB_STREAM, HOPPER,  128, 128, 64,  128, 16,  6, 1, 580},
    {"gemm mma 128x128",          F16, AB_MMA,    AMPERE,  128, 128, 32,   64, 64,  4, 2, 350},
    {"gemm split wgmma 128x128",  F32, AB_STREAM, HOPPER,  128, 128, 32,  128, 16,  4, 1, 125},
    {"gemm split mma 128x128",    F32, AB_MMA,    80, 90,  128, 128, 32,   64, 32,  3, 1,  75},
    {"gemm plain 128x128",        F32, AB_PLAIN,  NVIDIA,  128, 128,  8,    8, 16,  2, 2,  50},
    {"gemm plain 128x64",         F32, AB_PLAIN,  ANY,     128,  64,  8,    8,  8,  2, 3,  46},
    {"gemm plain 64x64",          F32, AB_PLAIN,  ANY,      64,  64, 16,    8,  4,  2, 3,  40},
    {"gemm plain 32x32",          F32, AB_PLAIN,  ANY,      32,  32,  8,    4,  4,  2, 8,  20},
    {"gemm direct 64x64",         F32, AB_DIRECT, ANY,      64,  64, 16,    8,  4,  2, 3,  30},
    {"gemm direct 32x32",         F32, AB_DIRECT, ANY,      32,  32, 32,    4,  4,  2, 6,  20},
    {"gemm direct 128x16",        F32, AB_DIRECT, ANY,     128,  16, 16,    4,  4,  2, 5,  22},
    {"gemm direct 16x128",        F32, AB_DIRECT, ANY,      16, 128, 16,    4,  4,  2, 5,  22},
    {"gemm streamed mma 128x128", F64, AB_STREAM, HOPPER,  128, 128, 32,   64, 32,  3, 1,  60},
    {"gemm streamed mma 128x64",  F64, AB_STREAM, HOPPER,  128,  64, 32,   32, 32,  4, 1,  54},
    {"gemm mma 128x64",           F64, AB_MMA,    FULL,    128,  64, 16,   64, 32,  3, 2,  48},
    {"gemm mma 64x64",            F64, AB_MMA,    FULL,     64,  64, 16,   32, 32,  3, 3,  42},
    {"gemm mma 32x32",            F64, AB_MMA,    FULL,     32,  32, 16,   16, 16,  4, 6,  25},
    {"gemm plain 128x64",         F64, AB_PLAIN,  NVIDIA,  128,  64,  8,    8,  8,  2, 2,  23},
    {"gemm plain 64x64",          F64, AB_PLAIN,  ANY,      64,  64,  8,    8,  4,  2, 3,  20},
    {"gemm plain 32x32",          F64, AB_PLAIN,  ANY,      32,  32,  8,    4,  4,  2, 8,  12},
    {"gemm direct 32x32",         F64, AB_DIRECT, ANY,      32,  32, 16,    4,  2,  2, 4,  12},
    {"gemm direct 128x16",        F64, AB_DIRECT, ANY,     128,  16,  8,    4,  4,  2, 4,  14},
    {"gemm direct 16x128",        F64, AB_DIRECT, ANY,      16, 128,  8,    4,  4,  2, 4,  14},
};
/* clang-format on */

void ab_list_variants(ab_variants *variants)
{
    *variants = (ab_variants){.count = AB_COUNT(built_in)};
    memcpy(variants->list, built_in, sizeof built_in);
}

int ab_gemm_group(const ab_gemm_variant *v)
{
    const int items = (v->tile_rows / v->item_rows) * (v->tile_cols / v->item_cols);
    return v->engine <= AB_DIRECT ? items : 32 * items + (v->engine == AB_STREAM ? 128 : 0);
}

int ab_gemm_padding(const ab_gemm_variant *v)
{
    return v->engine != AB_DIRECT ? 0 : v->real == ANYBLAS_F64 ? 2 : 4;
}

int ab_gemm_registers(const ab_gemm_variant *v)
{
    return (int)ab_min(65536 / (ab_gemm_group(v) * v->resident) / 8 * 8, 255);
}
