/* The engines in plain OpenCL C: one on packed factors, one that reads small and thin
 * products in place, and its form for a C whose columns are not aligned. */
#include "opencl/gemm/engine.h"

/* On a device with AB_FEW_REGISTERS, a variant spills if a work-item has over 32 sums or a step is
 * deeper than 8. The shallow variants for such a device have not been timed: each is given the
 * speed of the deeper one that it replaces. */
/* clang-format off */
static const ab_gemm_variant plain_variants[] = {
    /* name, type, tile, item, stages, resident, speed, role, needs */
    {"gemm plain 128x128", ANYBLAS_F32, 128, 128,  8,  8, 16,  2, 2, 50, AB_LARGE, .needs = AB_MANY_REGISTERS},
    {"gemm plain 128x64",  ANYBLAS_F32, 128,  64,  8,  8,  8,  2, 3, 46, AB_LARGE, .unless = AB_FEW_REGISTERS},
    {"gemm plain 64x64",   ANYBLAS_F32,  64,  64, 16,  8,  4,  2, 3, 40, AB_FIXED, .unless = AB_FEW_REGISTERS},
    {"gemm plain 32x32",   ANYBLAS_F32,  32,  32,  8,  4,  4,  2, 8, 28, .role = AB_FIXED},
    {"gemm plain 64x64",   ANYBLAS_F32,  64,  64,  8,  8,  4,  2, 3, 40, AB_LARGE, .needs = AB_FEW_REGISTERS},
    {"gemm plain 128x64",  ANYBLAS_F64, 128,  64,  8,  8,  8,  2, 2, 23, AB_LARGE, .needs = AB_MANY_REGISTERS},
    {"gemm plain 64x64",   ANYBLAS_F64,  64,  64,  8,  8,  4,  2, 3, 18, .role = AB_LARGE},
    {"gemm plain 32x32",   ANYBLAS_F64,  32,  32,  8,  4,  4,  2, 8, 13, .role = AB_FIXED},
    {0}};
static const ab_gemm_variant direct_variants[] = {
    {"gemm direct 64x64",  ANYBLAS_F32,  64,  64, 16,  8,  4,  2, 3, 38, AB_SMALL, .unless = AB_FEW_REGISTERS},
    {"gemm direct 64x64 in large groups", ANYBLAS_F32, 64, 64, 32, 4, 4, 2, 1, 26, AB_SMALL, .needs = AB_MANY_REGISTERS},
    {"gemm direct 32x32",  ANYBLAS_F32,  32,  32, 32,  4,  4,  2, 6, 25, AB_SMALL, .unless = AB_FEW_REGISTERS},
    {"gemm direct 128x16", ANYBLAS_F32, 128,  16, 16,  4,  4,  2, 5, 28, AB_THIN, .unless = AB_FEW_REGISTERS},
    {"gemm direct 16x128", ANYBLAS_F32,  16, 128, 16,  4,  4,  2, 5, 25, AB_THIN, .unless = AB_FEW_REGISTERS},
    {"gemm direct 128x32", ANYBLAS_F32, 128,  32,  8,  8,  4,  2, 4, 33, AB_THIN, .unless = AB_FEW_REGISTERS},
    {"gemm direct 32x32",  ANYBLAS_F32,  32,  32,  8,  4,  4,  2, 6, 25, AB_SMALL, .needs = AB_FEW_REGISTERS},
    {"gemm direct 128x16", ANYBLAS_F32, 128,  16,  8,  4,  4,  2, 5, 28, AB_THIN, .needs = AB_FEW_REGISTERS},
    {"gemm direct 16x128", ANYBLAS_F32,  16, 128,  8,  4,  4,  2, 5, 25, AB_THIN, .needs = AB_FEW_REGISTERS},
    {"gemm direct 32x32",  ANYBLAS_F64,  32,  32, 16,  4,  2,  2, 4, 10, .role = AB_SMALL},
    {"gemm direct 128x16", ANYBLAS_F64, 128,  16,  8,  4,  4,  2, 4, 15.5, .role = AB_THIN},
    {"gemm direct 16x128", ANYBLAS_F64,  16, 128,  8,  4,  4,  2, 4, 14, .role = AB_THIN},
    {"gemm direct 32x64",  ANYBLAS_C32,  64,  64, 16,  8,  4,  2, 3, 38, .unless = AB_FEW_REGISTERS},
    {"gemm direct 16x32",  ANYBLAS_C32,  32,  32, 32,  4,  4,  2, 6, 27, .unless = AB_FEW_REGISTERS},
    {"gemm direct 64x16",  ANYBLAS_C32, 128,  16, 16,  4,  4,  2, 5, 30, .unless = AB_FEW_REGISTERS},
    {"gemm direct 8x128",  ANYBLAS_C32,  16, 128, 32,  4,  4,  2, 5, 28, .unless = AB_FEW_REGISTERS},
    {0}};
static const ab_gemm_variant interleaved_variants[] = {
    {"gemm interleaved 128x32", ANYBLAS_F32, 128, 32, 8, 4, 8, 2, 4, .speed = 29},
    {"gemm interleaved 64x64",  ANYBLAS_F32,  64, 64, 8, 4, 8, 2, 4, .speed = 22},
    {"gemm interleaved 64x32",  ANYBLAS_C32, 128, 32, 8, 4, 8, 2, 4, .speed = 40},
    {"gemm interleaved 32x64",  ANYBLAS_C32,  64, 64, 8, 4, 8, 2, 4, .speed = 29},
    {0}};
/* clang-format on */

/* Packing widens 16-bit factors to F32, and makes complex ones real. */
static bool plain_serves(const ab_gemm_variant *v, const ab_call *call)
{
    return v->type == ab_types[ab_type_of_sums(call->a.type)].real;
}

static bool direct_serves(const ab_gemm_variant *v, const ab_call *call)
{
    return v->type == ab_type_of_sums(call->a.type) && (call->products || call->a.cols);
}

static bool interleaved_serves(const ab_gemm_variant *v, const ab_call *call)
{
    return direct_serves(v, call) && !ab_has_whole_chunks(&call->c);
}

#define PORTABLE                                                                                   \
    ANYBLAS_TIER_PORTABLE, .strict = true, .source = ab_source_gemm,                               \
                           .least_split_depth = AB_LEAST_SPLIT_K_DEPTH
#define IN_PLACE .reads = AB_READS_ALL, .packs = AB_PACKS_MATRIX, .padding_bytes = 16

const ab_gemm_engine ab_plain_engine = {plain_variants,
                                        plain_serves,
                                        PORTABLE,
                                        .reads = AB_READS_NONE,
                                        .packs = AB_PACKS_PANELS,
                                        .option = "PLAIN",
                                        .write_speed = 53000,
                                        .scatter_penalty = 4.5};

const ab_gemm_engine ab_direct_engine = {direct_variants,
                                         direct_serves,
                                         PORTABLE,
                                         IN_PLACE,
                                         .option = "DIRECT",
                                         .grouped = true,
                                         .tile_start_time = 0.12,
                                         .write_speed = 87000,
                                         .scatter_penalty = 6.7,
                                         .structured_penalty = 0.28};

const ab_gemm_engine ab_interleaved_engine = {interleaved_variants,
                                              interleaved_serves,
                                              PORTABLE,
                                              IN_PLACE,
                                              .option = "INTERLEAVED",
                                              .write_speed = 75000,
                                              .scatter_penalty = 0.49,
                                              .structured_penalty = 0.48};
