/* The engine for batches of small products, in plain OpenCL C. It also takes a tiny matrix times a
 * long one, and the groups of products that no other engine reads in place. */
#include "opencl/gemm/engine.h"

/* A single product is served if one side of C is at least LONG, and the other and k at most THIN.
 */
enum { THIN = 32, LONG = 1024 };

/* clang-format off */
static const ab_gemm_variant variants[] = {
    /* name, type, tile, item, stages, resident, speed */
    {"gemm batch 4x4",   ANYBLAS_F32,  4,  4,  4, 1, 4, 1, 8, .speed = 3.3},
    {"gemm batch 8x8",   ANYBLAS_F32,  8,  8,  8, 1, 4, 1, 8, .speed = 6.4},
    {"gemm batch 16x16", ANYBLAS_F32, 16, 16, 16, 1, 4, 1, 8, .speed = 8.9},
    {"gemm batch 4x4",   ANYBLAS_F64,  4,  4,  4, 1, 4, 1, 8, .speed = 2.5},
    {"gemm batch 8x8",   ANYBLAS_F64,  8,  8,  8, 1, 4, 1, 8, .speed = 4.2},
    {"gemm batch 16x16", ANYBLAS_F64, 16, 16, 16, 1, 4, 1, 8, .speed = 7.2},
    {"gemm batch 4x4",   ANYBLAS_C32,  8,  4,  8, 2, 4, 1, 8, .speed = 8.4},
    {"gemm batch 8x8",   ANYBLAS_C32, 16,  8, 16, 2, 4, 1, 8, .speed = 11},
    {"gemm batch 16x16", ANYBLAS_C32, 32, 16, 32, 2, 4, 1, 8, .speed = 19},
    {"gemm batch 4x4",   ANYBLAS_C64,  8,  4,  8, 2, 4, 1, 8, .speed = 5.7},
    {"gemm batch 8x8",   ANYBLAS_C64, 16,  8, 16, 2, 4, 1, 8, .speed = 9.3},
    {"gemm batch 16x16", ANYBLAS_C64, 32, 16, 32, 2, 4, 1, 8, .speed = 13.5},
    {0}};
/* clang-format on */

/* The kernel multiplies by all of a triangle's zeros, so it takes only a tiny one. */
static bool is_full_or_tiny(const ab_operand *a)
{
    return ab_is_general(a) || ab_is_mirrored(a) || a->rows <= THIN;
}

static bool serves(const ab_gemm_variant *v, const ab_call *call)
{
    const bool is_thin = ab_max(ab_min(call->c.rows, call->c.cols), call->a.cols) <= THIN &&
                         ab_max(call->c.rows, call->c.cols) >= LONG;

    return v->type == ab_type_of_sums(call->a.type) &&
           (call->products || ((call->c.count > 1 || is_thin) && call->a.cols &&
                               is_full_or_tiny(&call->a) && is_full_or_tiny(&call->b)));
}

const ab_gemm_engine ab_batch_engine = {variants,
                                        serves,
                                        ANYBLAS_TIER_PORTABLE,
                                        .strict = true,
                                        .reads = AB_READS_GENERAL,
                                        .packs = AB_PACKS_MATRIX,
                                        .reads_zeros = true,
                                        .source = ab_source_gemm_batch,
                                        .option = "BATCH",
                                        .padding_bytes = 16,
                                        .group = 128,
                                        .grouped = true,
                                        .write_speed = 320000,
                                        .scatter_penalty = 4.1};
