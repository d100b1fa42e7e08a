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

/* Sizes are in reals, so that one variant serves a real type and its complex twin. */
typedef struct {
    const char *name;
    anyblas_type real;
    bool tensor;
    int least_capability, most_capability;
    int tile_rows, tile_cols, tile_depth; /* a group's part of C, and the k of one step */
    int item_rows, item_cols;             /* a work-item's part, or with tensor cores a warp's */
    int stages, padding;
    int speed; /* relative, with the device full */
} ab_gemm_variant;

extern const ab_gemm_variant ab_gemm_variants[];

int ab_gemm_group(const ab_gemm_variant *variant);

/* The usable variant that should be quickest for `count` results of this many reals, or NULL. */
const ab_gemm_variant *ab_best_gemm(const ab_device *device, anyblas_type type, int64_t rows,
                                    int64_t cols, int64_t count);

#endif
