/* A gemm engine is a kernel, with all that the planner must know of it: what it serves, how its
 * factors are packed, how it is launched, and what it costs. Its variants are the tile sizes that
 * it is built with. A new engine is a file that defines a descriptor, and a row in variants.c. */
#ifndef AB_OPENCL_GEMM_ENGINE_H
#define AB_OPENCL_GEMM_ENGINE_H

#include "opencl/runtime/kernel.h"

/* The products that a portable variant is meant for. An entry of the tuning file replaces the
 * built-in variants of its type and role, and none replaces those of AB_FIXED. */
typedef enum { AB_FIXED, AB_LARGE, AB_SMALL, AB_THIN } ab_tile_role;

/* Rows and k are counted in reals, so that one variant serves a real type and its complex
 * counterpart. The FP64 tensor cores have variants for each. F16 stands for both 16-bit types. */
typedef struct ab_gemm_variant {
    const char *name;
    anyblas_type type;
    int tile_rows, tile_cols, tile_depth; /* a group's part of C, and the k of one step */
    int item_rows, item_cols;             /* a work-item's part, or with tensor cores a warp's */
    int stages;
    int resident; /* groups that it takes to keep a compute unit busy */
    double speed; /* of its main loop on an H100, in TFLOP/s, as the model has it */
    ab_tile_role role;
    unsigned needs;                      /* ab_features beyond its engine's */
    unsigned unless;                     /* ab_features that rule it out */
    int line;                            /* of the tuning file, or 0 */
    const struct ab_gemm_engine *engine; /* set by ab_list_variants */
} ab_gemm_variant;

/* Which factors a kernel reads in place. The others are packed first. */
typedef enum {
    AB_READS_NONE,
    AB_READS_TMA_ALIGNED, /* and general */
    AB_READS_GENERAL,
    AB_READS_ALL /* of which one may be structured */
} ab_reading;

typedef enum {
    AB_PACKS_PANELS, /* of a tile's height, in reals */
    AB_PACKS_MATRIX, /* an ordinary column-major one */
    AB_PACKS_SLICES  /* panels of 16-bit numbers, `slices` for each real */
} ab_packing;

typedef struct ab_gemm_engine {
    /* What it serves */
    const ab_gemm_variant *variants; /* ended by one with no name */
    bool (*serves)(const ab_gemm_variant *v, const ab_call *call);
    anyblas_tier tier;
    unsigned needs; /* ab_features */
    bool strict;    /* it uses IEEE multiply-adds alone */

    /* Its scratch and packing */
    ab_reading reads;
    ab_packing packs;
    int slices;
    bool reads_zeros; /* it skips none of the steps that a triangular factor leaves empty */

    /* Its launch */
    const unsigned char *source;
    const char *option; /* the value of ENGINE */
    int producer_items; /* in a group, beyond those that multiply */
    int padding_bytes;  /* after the rows of each k in local memory */
    bool persistent;    /* a group for each compute unit takes tile after tile */
    int group;          /* if not 0, a group has this many work-items, and so several tiles */
    bool grouped;       /* it can be built for a group of products */
    bool stream_k;      /* the tiles of the last wave may be split along k among those */

    /* Its cost, with times in microseconds. A penalty is the fraction more time. */
    int least_splits, least_split_depth; /* for split-k to repay its merge */
    double start_time, tile_start_time;
    double write_speed;        /* bytes of C that a compute unit writes in a microsecond */
    double scatter_penalty;    /* on that, if C's columns are not aligned */
    double unaligned_penalty;  /* on the main loop, if A runs along k, unaligned for TMA */
    double structured_penalty; /* and if it reads a structured factor in place */
} ab_gemm_engine;

extern const ab_gemm_engine ab_plain_engine, ab_direct_engine, ab_interleaved_engine,
    ab_batch_engine, ab_half_direct_engine, ab_half_mma_engine, ab_half_wgmma_engine,
    ab_split_mma_engine, ab_split_wgmma_engine, ab_fp64_mma_engine, ab_fp64_tma_engine;

/* The fields of a persistent TMA kernel with one producer warpgroup. */
#define AB_PERSISTENT .option = "TMA", .producer_items = 128, .persistent = true

enum { AB_LEAST_SPLIT_K_DEPTH = 128 }; /* the usual least_split_depth */

/* Whether the kernels can write a column-major c in chunks, of sixteen bytes or four elements. */
static inline bool ab_has_whole_chunks(const ab_operand *c)
{
    const int64_t size = ab_types[c->type].size;
    return ((c->offset | c->col_step | c->batch_step) * size & (ab_min(4 * size, 16) - 1)) == 0;
}

static inline bool ab_uses_tensor_cores(const ab_gemm_engine *engine)
{
    return engine->tier != ANYBLAS_TIER_PORTABLE;
}

/* The type in which products of such elements are summed. */
static inline anyblas_type ab_type_of_sums(anyblas_type type)
{
    return ab_is_half(type) ? ANYBLAS_F32 : type;
}

/* The bytes that one real of a packed factor takes. */
static inline int64_t ab_packed_real_bytes(const ab_gemm_variant *v)
{
    return v->engine->slices ? INT64_C(2) * v->engine->slices
                             : ab_types[ab_types[v->type].real].size;
}

#endif
