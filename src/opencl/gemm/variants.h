/* The variants of gemm: each is a kernel, and the sizes that it is built with. */
#ifndef AB_OPENCL_GEMM_VARIANTS_H
#define AB_OPENCL_GEMM_VARIANTS_H

#include "opencl/runtime/failures.h"

typedef enum {
    AB_PLAIN,  /* OpenCL C, from packed factors */
    AB_DIRECT, /* OpenCL C, from general real matrices where they lie */
    AB_MMA,    /* tensor cores, fed by the work-items */
    AB_STREAM  /* tensor cores, fed by Hopper's copy engine */
} ab_engine;

/* The products that a plain variant is meant for. An entry of the tuning file takes over a role. */
typedef enum { AB_FIXED, AB_LARGE, AB_SMALL, AB_THIN } ab_tile_role;

/* Rows and k are counted in reals, so that one variant serves a real type and its complex twin. The
 * FP64 tensor cores have variants for each. F16 stands for both 16-bit types, which the plain F32
 * variants serve too. */
typedef struct {
    const char *name;
    anyblas_type type;
    ab_engine engine;
    int least_capability, most_capability;
    int tile_rows, tile_cols, tile_depth; /* a group's part of C, and the k of one step */
    int item_rows, item_cols;             /* a work-item's part, or with tensor cores a warp's */
    int stages;
    int resident; /* groups that it takes to keep a compute unit busy */
    double speed; /* TFLOP/s on an H100 */
    ab_tile_role role;
    int line; /* of the tuning file, or 0 */
} ab_gemm_variant;

/* An entry of the tuning file. */
typedef struct {
    anyblas_type type;
    ab_tile_role role;
    int tile_rows, tile_cols, tile_depth, item_rows, item_cols;
    int percent; /* of the speed of the built-in variants */
} ab_tuned;

enum { AB_MOST_PERCENT = 10000 };

enum { AB_MOST_VARIANTS = 64 };

/* Those of one device: the built-in ones, then the tuned ones. */
typedef struct {
    ab_gemm_variant list[AB_MOST_VARIANTS];
    int count;
    uint64_t struck; /* a bit for each that is not to be used */
    ab_failures failures[AB_MOST_VARIANTS];
} ab_variants;

/* The built-in ones alone. */
void ab_list_variants(ab_variants *variants);

/* Adds the variants of an entry, in place of any earlier entry's for that type and role. Returns
 * why the device cannot use it, or NULL. */
const char *ab_add_tuned(ab_device *device, const ab_tuned *entry, int line);

/* A bit for each built-in variant whose role is taken by a tuned one that is not `excluded`. */
uint64_t ab_replaced_variants(const ab_variants *variants, uint64_t excluded);

/* Whether the device's work-groups, and for a plain variant its local memory, are large enough. */
bool ab_gemm_fits(const ab_device *device, const ab_gemm_variant *v);

/* Whether it multiplies floats as three bfloat16 pieces. */
static inline bool ab_splits_floats(const ab_gemm_variant *v)
{
    return v->engine >= AB_MMA && v->type == ANYBLAS_F32;
}

/* Whether it runs on the FP64 tensor cores, which read ordinary matrices rather than panels. */
static inline bool ab_reads_matrices(const ab_gemm_variant *v)
{
    return v->engine >= AB_MMA && (v->type == ANYBLAS_F64 || v->type == ANYBLAS_C64);
}

int ab_gemm_group(const ab_gemm_variant *v);

/* The reals after the rows of each k in local memory. */
int ab_gemm_padding(const ab_gemm_variant *v);

/* The most registers that leave room for its resident groups on an NVIDIA card. */
int ab_gemm_registers(const ab_gemm_variant *v);

#endif
