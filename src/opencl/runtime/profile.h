/* The device profile: all that depends on the hardware. No other file reasons from a compute
 * capability or a driver's version. */
#ifndef AB_OPENCL_RUNTIME_PROFILE_H
#define AB_OPENCL_RUNTIME_PROFILE_H

#include "call/backend.h"

#include <anyblas_opencl.h>

enum { AB_CACHE_LINE = 128 }; /* the bytes in a line of a GPU's cache */

/* What a gemm engine or variant may need. */
typedef enum {
    AB_MANY_REGISTERS = 1 << 0, /* 255 for a work-item */
    AB_HALF_MMA = 1 << 1,       /* mma.sync on 16-bit types */
    AB_FAST_SPLIT = 1 << 2,     /* six such products take less time than one in F32 */
    AB_FP64_MMA = 1 << 3,       /* FP64 tensor cores that beat plain FP64 */
    AB_SM_90A = 1 << 4,         /* wgmma, TMA and setmaxnreg */
    AB_TENSOR_MAPS = 1 << 5,    /* the driver compiles TMA's tensor maps as the kernels expect */
    AB_FEW_REGISTERS = 1 << 6,  /* Intel's GPUs, on which the usual tiles spill */
    AB_LARGE_LOCAL = 1 << 7     /* a group may have 160 KiB of local memory, rather than 96 */
} ab_feature;

typedef struct {
    int capability, units; /* as in anyblas_device */
    unsigned features;
    anyblas_tier tier; /* the highest that it has */
    int64_t memory, max_allocation, max_group, local_bytes;
    bool exact_division, compiles_at_launch;
    bool unrolls;              /* its kernels keep their `#pragma unroll` */
    bool flushes_floats;       /* subnormal ones, to zero */
    int64_t false_group_limit; /* what the driver reports as any kernel's limit, or 0 */
    struct {
        double floats, doubles, bytes;
    } slowest;        /* a second: a low estimate, or infinite if no watchdog limits a launch */
    int copy_threads; /* that may copy host memory */
    double floats, doubles; /* a guess of its operations a second */
    struct {
        _Atomic int cpu, bus, floats, doubles;
    } tuned; /* what `anyblas tune` measured, in GFLOP/s and GB/s; or zeros */
} ab_profile;

void ab_read_profile(cl_device_id id, const anyblas_device *facts, ab_profile *profile);

/* One for each processor that this thread may run on, up to AB_MOST_COPY_THREADS. */
int ab_count_copy_threads(void);

static inline bool ab_has_features(const ab_profile *profile, unsigned features)
{
    return (profile->features & features) == features;
}

/* All that a choice of kernels may know of an operand's offset: the largest power of two, up to a
 * line of the cache, that divides it in bytes. */
static inline int64_t ab_alignment_of(const ab_operand *a)
{
    const int64_t bytes = a->offset * ab_types[a->type].size | AB_CACHE_LINE;
    return bytes & -bytes;
}

/* The highest tier that it may use under `cap`. */
static inline anyblas_tier ab_tier_of(const ab_profile *profile, anyblas_tier cap)
{
    return cap && cap < profile->tier ? cap : profile->tier;
}

/* The most device memory that the library may take for itself. */
int64_t ab_memory_cap(const ab_profile *profile, const ab_settings *settings);

/* For the choice between it and the CPU: what was tuned, or else the guess. */
ab_rates ab_rates_of(const ab_profile *profile, const ab_settings *settings);

/* Whether a product of m x n x k `sizes` is sooner done by emulation at this tier. `triangular` is
 * for one that computes half of its c. */
bool ab_emulation_pays(const ab_profile *profile, anyblas_tier tier, anyblas_type type,
                       const int64_t sizes[3], bool triangular);

/* A GPU that drives a display is reset if a launch takes a few seconds, so none is to take longer
 * than this. */
#define AB_LAUNCH_SECONDS 0.5

/* A high estimate of the seconds that a grid takes to move these elements and add these products.
 */
double ab_longest_time(const ab_profile *profile, anyblas_type type, double elements,
                       double products);

/* How many groups of a grid that takes `seconds` go in one launch. */
int64_t ab_groups_a_launch(const ab_profile *profile, int64_t groups, double seconds);

/* The fewest groups that such a grid needs, for each of its launches to use every compute unit. */
int64_t ab_least_groups(const ab_profile *profile, double seconds);

/* How a kernel that streams memory divides its work. */
typedef struct {
    int group; /* work-items */
    int items; /* elements that a work-item has in flight */
    int edge;  /* work-items along a matrix's contiguous dimension, and so the side of a tile */
} ab_shape;

/* The columns or rows that a group covers at once, across the contiguous dimension. */
static inline int64_t ab_breadth(ab_shape shape)
{
    return (int64_t)shape.group / shape.edge * shape.items;
}

typedef enum {
    AB_MAP_SHAPE,
    AB_DOT_SHAPE,
    AB_REDUCE_SHAPE,
    AB_TILE_SHAPE,
    AB_SMALL_TILE_SHAPE, /* for a matrix no wider than that */
    AB_DIRECT_SHAPE,     /* geam on general matrices */
    AB_HALF_TILE_SHAPE,  /* for packing a 16-bit factor for the tensor cores */
    AB_PLANES_SHAPE,     /* for packing a factor into planes of bytes */
    AB_DOWN_SHAPE,       /* matvec, on a column-major and on a row-major matrix */
    AB_ACROSS_SHAPE,
    AB_NARROW_SHAPE, /* for a short contiguous dimension, or a narrow band */
    AB_FLAT_SHAPE,   /* for one of at most AB_FLAT elements */
    AB_RANK_SHAPE,
    AB_SYMV_SHAPE,
    AB_LARGE_SHAPE, /* for sums that are not split among groups */
    AB_GEMV_SHAPE,
    AB_CHAIN_SHAPE,
    AB_TINY_SOLVE_SHAPE, /* a work-item has a column of at most `items` rows */
    AB_THIN_SOLVE_SHAPE, /* NVIDIA's substitution: `edge` lanes have `items` rows each */
    AB_WIDE_SOLVE_SHAPE,
    AB_PANEL_SHAPE, /* the leaves of the factorizations, whose edge is their most columns */
    AB_SQUARE_SHAPE,
    AB_CHOLESKY_SHAPE,
    AB_SMALL_CHOLESKY_SHAPE,
    AB_LU_SHAPE, /* NVIDIA's panel, in which a work-item has a row */
    AB_LASWP_SHAPE,
    AB_GEQRT_SHAPE, /* whose items are its most columns */
    AB_QR_SHAPE,    /* NVIDIA's panel, in which a group has as many rows as work-items */
    AB_LARFG_SHAPE,
    AB_LABRD_SHAPE,
    AB_ROW_SHAPE /* for a long loop on each of few rows, which small groups spread widely */
} ab_shape_kind;

/* The best shape within the device's limits. */
ab_shape ab_shape_for(const ab_profile *profile, ab_shape_kind kind, anyblas_type type);

ab_shape ab_shrink_shape(ab_shape shape, int64_t most_items);

enum {
    AB_FLAT = 16,
    AB_REDUCE_GROUPS = 12,     /* the most for each compute unit, in a reduction's first pass */
    AB_DOT_GROUPS = 8,         /* and in a dot's, whose groups then all run at once */
    AB_UNIT_REGISTERS = 65536, /* on NVIDIA's cards */
    AB_MOST_COPY_THREADS = 16  /* the caller among them */
};

#endif
