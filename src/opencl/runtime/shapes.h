/* How the kernels that stream memory divide their work. */
#ifndef AB_OPENCL_RUNTIME_SHAPES_H
#define AB_OPENCL_RUNTIME_SHAPES_H

#include "opencl/runtime/device.h"

typedef struct {
    int group; /* work-items */
    int items; /* elements that a work-item has in flight */
    int edge;  /* work-items side by side along a matrix's runs, and so the side of a square */
} ab_shape;

typedef enum {
    AB_MAP_SHAPE,
    AB_DOT_SHAPE,
    AB_REDUCE_SHAPE,
    AB_SQUARE_SHAPE,
    AB_DOWN_SHAPE, /* matvec, for each way that a matrix runs */
    AB_ACROSS_SHAPE,
    AB_NARROW_SHAPE, /* for short runs */
    AB_SYMV_SHAPE,
    AB_LARGE_SHAPE, /* for sums that are not split among groups */
    AB_CHAIN_SHAPE
} ab_shape_kind;

/* The best shape within the device's limits. */
ab_shape ab_shape_for(const ab_device *device, ab_shape_kind kind, anyblas_type type);

/* A reduction's first pass has at most this many groups for each compute unit. */
enum { AB_REDUCE_GROUPS = 8 };

#endif
