/* Products of planes of bytes, in blocks that fit the scratch. The planes are the members of a
 * batch of I8 matrices, or the residues of floating-point ones. */
#ifndef AB_OPENCL_GEMM_INT8_H
#define AB_OPENCL_GEMM_INT8_H

#include "opencl/gemm/variants.h"
#include "opencl/runtime/program.h"

/* Their depth counts pairs of bytes: see cl/gemm/swizzle.cl. The small one is for a driver that
 * holds a group to the 48 KiB of local memory that it reports. */
extern const ab_gemm_variant ab_int8_plain, ab_int8_small_mma, ab_int8_mma, ab_int8_wgmma;

enum { AB_INT8_GEMM, AB_INT8_PACK, AB_INT8_KERNELS };
enum { AB_ROWS, AB_COLS, AB_DEPTH };

typedef struct ab_int8_product {
    ab_exec *exec;
    const ab_call *call; /* whose c is column-major */
    const ab_gemm_variant *variant;
    const ab_kernel *kernels;
    int64_t planes;   /* multiplied at once */
    int64_t block[3]; /* its rows, columns and depth, in whole tiles and steps */
    cl_mem memory;    /* the planes of A, then those of B, and under emulation those of C */

    /* Under emulation, and else zero. `finish_block` gets the planes of the block of C at (row,
     * col), once its sums are whole. */
    anyblas_status (*finish_block)(const struct ab_int8_product *p, const product_argument *planes,
                                   int64_t row, int64_t col);
    int moduli;
    cl_mem scales;
    int64_t first_scales[2]; /* the indices of those of A's rows and of B's columns */
} ab_int8_product;

/* Sets the first AB_INT8_KERNELS, for factors of this type. */
void ab_list_int8_kernels(const ab_profile *profile, const ab_gemm_variant *v, anyblas_type type,
                          ab_kernel *kernels);

/* Sets the largest blocks that fit `limit`, if any do, and returns the bytes that they need. */
int64_t ab_size_int8_blocks(void *plan, int64_t limit);

anyblas_status ab_run_int8_blocks(const ab_int8_product *p);

/* Shapes a sample of two tiles each way, whose sums go round the kernel's ring of stages. */
void ab_shape_int8_sample(const ab_gemm_variant *v, ab_call *call, bool along_k);

/* A whole call on I8 factors. */
anyblas_status ab_multiply_integers(ab_exec *exec, const ab_call *call, const ab_gemm_variant *v);

#endif
