/* The engines for F16 and BF16 on tensor cores. */
#include "opencl/gemm/engine.h"

/* clang-format off */
static const ab_gemm_variant wgmma_variants[] = {
    /* name, type, tile, item, stages, resident, speed */
    {"gemm wgmma 256x128", ANYBLAS_F16, 256, 128, 64, 256, 16,  4, 1, .speed = 720},
    {"gemm wgmma 128x128", ANYBLAS_F16, 128, 128, 64, 128, 16,  6, 1, .speed = 660},
    {"gemm wgmma 64x128",  ANYBLAS_F16,  64, 128, 64,  64, 16,  8, 1, .speed = 450},
    {0}};
static const ab_gemm_variant mma_variants[] = {
    {"gemm mma 128x128",   ANYBLAS_F16, 128, 128, 32,  64, 64,  4, 2, .speed = 370},
    /* For a driver that refuses more local memory than the 48 KiB that it reports. The speed is a
     * guess, which keeps it second. */
    {"gemm mma 128x128, 2 stages", ANYBLAS_F16, 128, 128, 32, 64, 64, 2, 2, .speed = 300},
    {0}};
/* clang-format on */

static bool serves(const ab_gemm_variant *v, const ab_call *call)
{
    (void)v;
    return ab_is_half(call->a.type);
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
                                             .scatter_penalty = 0.5};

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
                                           AB_USUAL_COSTS};
