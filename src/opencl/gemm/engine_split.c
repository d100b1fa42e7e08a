/* The engines for F32 and C32 on the 16-bit tensor cores, with each float split exactly into three
 * bfloat16 slices. They have no stream-k, so that their plain fallback sums in the strict order. */
#include "opencl/gemm/engine.h"

/* On shorter sums the split is no longer the more accurate method: see docs/performance.md. */
enum { LEAST_DEPTH = 512 };

/* clang-format off */
static const ab_gemm_variant wgmma_variants[] = {
    /* name, type, tile, item, stages, resident, speed */
    {"gemm split wgmma 128x128", ANYBLAS_F32, 128, 128, 32, 128, 16,  4, 1, .speed = 158},
    {0}};
static const ab_gemm_variant mma_variants[] = {
    {"gemm split mma 128x128",   ANYBLAS_F32, 128, 128, 32,  64, 32,  3, 1, .speed = 72},
    {0}};
/* clang-format on */

static bool serves(const ab_gemm_variant *v, const ab_call *call)
{
    return v->type == ab_types[call->a.type].real && call->a.cols >= LEAST_DEPTH;
}

#define SPLIT                                                                                      \
    .reads = AB_READS_NONE, .packs = AB_PACKS_SLICES, .slices = 3, .least_splits = 4,              \
    .least_split_depth = LEAST_DEPTH

const ab_gemm_engine ab_split_wgmma_engine = {wgmma_variants,
                                              serves,
                                              ANYBLAS_TIER_WGMMA,
                                              AB_SM_90A | AB_FAST_SPLIT,
                                              .source = ab_source_gemm_wgmma,
                                              AB_PERSISTENT,
                                              SPLIT,
                                              .start_time = 1.8,
                                              .tile_start_time = 0.28,
                                              .write_speed = 78000,
                                              .scatter_penalty = 2.9};

const ab_gemm_engine ab_split_mma_engine = {mma_variants,
                                            serves,
                                            ANYBLAS_TIER_MMA,
                                            AB_HALF_MMA | AB_FAST_SPLIT,
                                            .source = ab_source_gemm_mma16,
                                            .option = "MMA",
                                            SPLIT,
                                            .write_speed = 57000,
                                            .scatter_penalty = 5.2};
