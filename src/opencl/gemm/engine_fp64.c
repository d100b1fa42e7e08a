/* The engines for F64 and C64 on the FP64 tensor cores, whose multiply-adds are IEEE's. One loads
 * its factors by TMA, and the other by cp.async. */
#include "opencl/gemm/engine.h"

/* clang-format off */
static const ab_gemm_variant tma_variants[] = {
    /* name, type, tile, item, stages, resident, speed */
    {"gemm tma mma 128x128", ANYBLAS_F64, 128, 128, 32, 64, 32,  3, 1, .speed = 62},
    {"gemm tma mma 128x64",  ANYBLAS_F64, 128,  64, 32, 32, 32,  4, 1, .speed = 58},
    {"gemm tma mma 64x64",   ANYBLAS_F64,  64,  64, 32, 32, 16,  6, 1, .speed = 54},
    {"gemm tma mma 128x32",  ANYBLAS_F64, 128,  32, 32, 32, 16,  5, 1, .speed = 43},
    {"gemm tma mma 128x16",  ANYBLAS_F64, 128,  16, 32, 16, 16,  5, 1, .speed = 32},
    {"gemm tma mma 16x128",  ANYBLAS_F64,  16, 128, 32, 16, 16,  5, 1, .speed = 26},
    {"gemm tma mma 64x64",   ANYBLAS_C64, 128,  64, 64, 64, 16,  3, 1, .speed = 62},
    {"gemm tma mma 64x32",   ANYBLAS_C64, 128,  32, 64, 32, 16,  4, 1, .speed = 58},
    {"gemm tma mma 32x32",   ANYBLAS_C64,  64,  32, 64, 32,  8,  6, 1, .speed = 50},
    {0}};
static const ab_gemm_variant mma_variants[] = {
    {"gemm mma 64x64",       ANYBLAS_F64,  64,  64, 16, 32, 32,  3, 3, .speed = 44},
    {"gemm mma 64x32",       ANYBLAS_F64,  64,  32, 16, 32, 16,  4, 4, .speed = 29},
    {"gemm mma 32x64",       ANYBLAS_F64,  32,  64, 16, 16, 32,  4, 4, .speed = 29},
    {"gemm mma 32x32",       ANYBLAS_F64,  32,  32, 16, 16, 16,  4, 6, .speed = 23},
    {"gemm mma 32x32",       ANYBLAS_C64,  64,  32, 32, 32, 16,  3, 3, .speed = 38},
    {"gemm mma 16x16",       ANYBLAS_C64,  32,  16, 32, 16,  8,  4, 6, .speed = 22},
    {0}};
/* clang-format on */

static bool serves(const ab_gemm_variant *v, const ab_call *call)
{
    return v->type == call->a.type;
}

const ab_gemm_engine ab_fp64_tma_engine = {tma_variants,
                                           serves,
                                           ANYBLAS_TIER_WGMMA,
                                           AB_FP64_MMA | AB_SM_90A | AB_TENSOR_MAPS,
                                           .strict = true,
                                           .reads = AB_READS_TMA_ALIGNED,
                                           .packs = AB_PACKS_MATRIX,
                                           .source = ab_source_gemm_tma64,
                                           AB_PERSISTENT,
                                           .stream_k = true,
                                           .least_split_depth = AB_LEAST_SPLIT_K_DEPTH,
                                           .start_time = 5.9,
                                           .tile_start_time = 0.67,
                                           .write_speed = 120000,
                                           .scatter_penalty = 16};

const ab_gemm_engine ab_fp64_mma_engine = {mma_variants,
                                           serves,
                                           ANYBLAS_TIER_MMA,
                                           AB_FP64_MMA,
                                           .strict = true,
                                           .reads = AB_READS_ALL,
                                           .packs = AB_PACKS_MATRIX,
                                           .source = ab_source_gemm_mma64,
                                           .option = "MMA",
                                           .grouped = true,
                                           .least_split_depth = AB_LEAST_SPLIT_K_DEPTH,
                                           .tile_start_time = 0.23,
                                           .write_speed = 84000,
                                           .scatter_penalty = 1.3,
                                           .unaligned_penalty = 0.3,
                                           .structured_penalty = 0.18};
