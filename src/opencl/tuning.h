/* The values that decide a kernel's speed and nothing else. */
#ifndef AB_TUNING_H
#define AB_TUNING_H

#include "opencl/device.h"

/* How a kernel that streams memory divides its work. */
typedef struct {
    int group; /* work-items */
    int items; /* elements that a work-item has in flight */
    int edge;  /* of the square that a group moves through local memory */
} ab_shape;

typedef enum { AB_MAP_SHAPE, AB_DOT_SHAPE, AB_REDUCE_SHAPE, AB_SQUARE_SHAPE } ab_shape_kind;

/* The best shape within the device's limits. */
ab_shape ab_shape_for(const ab_device *device, ab_shape_kind kind, anyblas_type type);

/* A reduction's first pass has at most this many groups for each compute unit. */
enum { AB_REDUCE_GROUPS = 8 };

/* The first two are plain OpenCL C, and the second of them does not pack. */
typedef enum { AB_PLAIN, AB_DIRECT, AB_MMA, AB_WGMMA } ab_engine;

/* Sizes are in reals, so that one variant serves a real type and its complex twin. */
typedef struct {
    const char *name;
    anyblas_type
        real; /* F16 stands for both 16-bit types, which the F32 plain variants serve too */
    ab_engine engine;
    int least_capability, most_capability;
    int tile_rows, tile_cols, tile_depth; /* a group's part of C, and the k of one step */
    int item_rows, item_cols;             /* a work-item's part, or with tensor cores a warp's */
    int stages, padding;
    int resident; /* groups that it takes to keep a compute unit busy */
    int speed;    /* TFLOP/s on an H100 */
} ab_gemm_variant;

extern const ab_gemm_variant ab_gemm_variants[];

/* Whether it multiplies floats as three bfloat16 pieces. */
static inline bool ab_splits_floats(const ab_gemm_variant *v)
{
    return v->engine == AB_WGMMA && v->real == ANYBLAS_F32;
}

int ab_gemm_group(const ab_gemm_variant *variant);

typedef struct {
    const ab_gemm_variant *variant; /* NULL if none is usable */
    int64_t shares;                 /* into which the sum is split, to fill the device */
} ab_gemm_choice;

/* What should be quickest for a product with a column-major c. `excluded` has a bit for each
 * variant not to use. */
ab_gemm_choice ab_best_gemm(const ab_device *device, const ab_call *call, uint64_t excluded);

#endif
