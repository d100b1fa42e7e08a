/* The variants of gemm: each is a kernel, and the sizes that it is built with. */
#ifndef AB_VARIANTS_H
#define AB_VARIANTS_H

#include <anyblas.h>

typedef enum {
    AB_PLAIN,  /* OpenCL C, from packed factors */
    AB_DIRECT, /* OpenCL C, from general real matrices where they lie */
    AB_MMA,    /* tensor cores, fed by the work-items */
    AB_STREAM  /* tensor cores, fed by Hopper's copy engine */
} ab_engine;

/* Sizes are in reals, so that one variant serves a real type and its complex twin. */
typedef struct {
    const char *name;
    anyblas_type real; /* F16 stands for both 16-bit types, which plain F32 variants serve too */
    ab_engine engine;
    int least_capability, most_capability;
    int tile_rows, tile_cols, tile_depth; /* a group's part of C, and the k of one step */
    int item_rows, item_cols;             /* a work-item's part, or with tensor cores a warp's */
    int stages;
    int resident; /* groups that it takes to keep a compute unit busy */
    int speed;    /* TFLOP/s on an H100 */
} ab_gemm_variant;

enum { AB_MOST_VARIANTS = 64 };

/* Those of one device. */
typedef struct {
    ab_gemm_variant list[AB_MOST_VARIANTS];
    int count;
    uint64_t struck; /* a bit for each that is not to be used */
} ab_variants;

void ab_list_variants(ab_variants *variants);

/* Whether it multiplies floats as three bfloat16 pieces. */
static inline bool ab_splits_floats(const ab_gemm_variant *v)
{
    return v->engine >= AB_MMA && v->real == ANYBLAS_F32;
}

int ab_gemm_group(const ab_gemm_variant *v);

/* The reals after the rows of each k in local memory. */
int ab_gemm_padding(const ab_gemm_variant *v);

/* The most registers that leave room for its resident groups on an NVIDIA card. */
int ab_gemm_registers(const ab_gemm_variant *v);

#endif
