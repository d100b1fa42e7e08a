/* The engines for F16 and BF16 on tensor cores. */
#include "opencl/gemm/engine.h"

/* clang-format off */
static const ab_gemm_variant wgmma_variants[] = {
    /* name, type, tile, item, stages, resident, speed */
    {"gemm wgmma 256x128", ANYBLAS_F16, 256, 128, 64, 256, 16,  4, 1, .speed = 720},
    {"gemm wgmma 128x128", ANYBLAS_F16, 128, 128, 64, 128, 16,  6, 1, .speed = 660},
    {"gemm wgmma 64x128",  ANYBLAS_F16,  64, 128, 64,  64, 16,  8, 1, .speed = 373},
    {0}};
static const ab_gemm_variant mma_variants[] = {
    {"gemm mma 128x128",   ANYBLAS_F16, 128, 128, 32,  64, 64,  4, 2, .speed = 370},
    /* For a driver that refuses more local memory than the 48 KiB that it reports. The speed is a
     * guess, which keeps it second. */
    {"gemm mma 128x128, 2 stages", ANYBLAS_F16, 128, 128, 32, 64, 64, 2, 2, .speed = 300},
    {0}};
static const ab_gemm_variant direct_variants[] = {
    {"gemm direct mma 128x64",  ANYBLAS_F16, 128,  64, 64, 64, 16, 1, 2, .speed = 183},
    {"gemm direct mma 64x128",  ANYBLAS_F16,  64, 128, 64, 64, 16, 1, 2, .speed = 173},
    {"gemm direct mma 32x64",   ANYBLAS_F16,  32,  64, 64, 32, 16, 1, 4, .speed = 98},
    {"gemm direct mma 128x16",  ANYBLAS_F16, 128,  16, 64, 32, 16, 1, 4, .speed = 71},
    {"gemm direct mma 64x16",   ANYBLAS_F16,  64,  16, 64, 32, 16, 1, 7, .speed = 55},
    {"gemm direct mma 32x32",   ANYBLAS_F16,  32,  32, 64, 32, 16, 1, 8, .speed = 67},
    {0}};
/* clang-format on */

static bool serves(const ab_gemm_variant *v, const ab_call *call)
{
    (void)v;
    return ab_is_half(call->a.type);
}

static bool direct_serves(const ab_gemm_variant *v, const ab_call *call)
{
    return serves(v, call) && call->a.cols;
}

const ab_gemm_engine ab_half_wgmma_engine = {wgmma_variants,
                                             serves,
                                             ANYBLAS_TIER_WGMMA,
                                             AB_SM_90A,
                                             .reads = AB_READS_TMA_ALIGNED,
                                             .packs = AB_PACKS_SLICES,
                                             .slices = 1,
                                             .source = ab_source_gemm_wgmma,
                                             AB_PERSISTENT,
                                             .least_split_depth = AB_LEAST_SPLIT_K_DEPTH,
                                             .start_time = 2,
                                             .tile_start_time = 1.7,
                                             .write_speed = 120000,
                                             .scatter_penalty = 0.9};

const ab_gemm_engine ab_half_mma_engine = {mma_variants,
                                           serves,
                                           ANYBLAS_TIER_MMA,
                                           AB_HALF_MMA,
                                           .reads = AB_READS_NONE,
                                           .packs = AB_PACKS_SLICES,
                                           .slices = 1,
                                           .source = ab_source_gemm_mma16,
                                           .option = "MMA",
                                           .least_split_depth = AB_LEAST_SPLIT_K_DEPTH,
                                           .write_speed = 57000,
                                           .scatter_penalty = 5.2};

const ab_gemm_engine ab_half_direct_engine = {direct_variants,
                                              direct_serves,
                                              ANYBLAS_TIER_MMA,
                                              AB_HALF_MMA,
                                              .reads = AB_READS_GENERAL,
                                              .packs = AB_PACKS_MATRIX,
                                              .source = ab_source_gemm_direct16,
                                              .option = "MMA",
                                              .least_split_depth = AB_LEAST_SPLIT_K_DEPTH,
                                              .write_speed = 60000,
                                              .scatter_penalty = 0.29};
