#include "opencl/runtime/shapes.h"

/* Measured on an H100. */
/* clang-format off */
static const ab_shape shapes[][3] = {
    /* element bytes:     up to 4           8               16 */
    [AB_MAP_SHAPE]    = {{256,  4,   0}, {256,  2,   0}, {256,  2,   0}},
    [AB_DOT_SHAPE]    = {{256,  4,   0}, {256,  4,   0}, {256,  2,   0}},
    [AB_REDUCE_SHAPE] = {{256,  8,   0}, {256,  8,   0}, {256,  4,   0}},
    [AB_SQUARE_SHAPE] = {{128,  0,  32}, {128,  0,  32}, { 64,  0,  16}},
    [AB_DOWN_SHAPE]   = {{256, 16,  64}, {256,  8,  64}, {256,  4,  64}},
    [AB_ACROSS_SHAPE] = {{256,  8, 256}, {256,  8, 256}, {256,  4, 256}},
    [AB_NARROW_SHAPE] = {{128,  8,  32}, {128,  8,  32}, {128,  4,  32}},
    [AB_SYMV_SHAPE]   = {{128, 32, 128}, {128, 32, 128}, {128,  8, 128}},
    [AB_LARGE_SHAPE]  = {{512, 16,  32}, {512,  8,  32}, {512,  4,  32}},
    [AB_CHAIN_SHAPE]  = {{128,  0,  32}, {128,  0,  32}, {128,  0,  32}},
};
/* clang-format on */

ab_shape ab_shape_for(const ab_device *device, ab_shape_kind kind, anyblas_type type)
{
    ab_shape shape = shapes[kind][ab_types[type].size / 8];

    while (shape.group > device->max_group)
        shape.group /= 2;
    shape.edge = (int)ab_min(shape.edge, shape.group);
    shape.items = (int)ab_min(shape.items, shape.group);
    return shape;
}
