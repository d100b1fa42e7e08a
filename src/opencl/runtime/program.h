/* Building kernels on first use, and launching them. */
#ifndef AB_OPENCL_RUNTIME_PROGRAM_H
#define AB_OPENCL_RUNTIME_PROGRAM_H

#include "cl/common/arguments.h"
#include "opencl/runtime/device.h"

/* The files of cl/, each with its includes. build-aux/embed writes the definitions. */
extern const unsigned char ab_source_map[], ab_source_convert[], ab_source_reduce[],
    ab_source_geam[], ab_source_permute[], ab_source_matvec[], ab_source_symv[], ab_source_rank[],
    ab_source_solve[], ab_source_chain[], ab_source_pack[], ab_source_pack_slices[],
    ab_source_gemm[], ab_source_gemm_mma16[], ab_source_gemm_mma64[], ab_source_gemm_tma64[],
    ab_source_gemm_wgmma[], ab_source_merge[];

/* The layout in which a tensor-core kernel reads a factor: packed panels, MN-major or K-major. See
 * cl/nvidia/tma.cl. */
typedef enum { AB_PANELS = 1, AB_DOWN, AB_ACROSS } ab_form;

/* A kernel and its build options. Pointers are to static data, and are compared by address. */
typedef struct ab_kernel {
    const unsigned char *source;
    const char *name;
    const char *operation;
    anyblas_type type, result;
    ab_shape shape;

    /* For gemm's kernels, and else zero. `write_options` gives the build options for these. */
    void (*write_options)(const struct ab_kernel *spec, char *options, size_t size);
    const struct ab_gemm_variant *variant;
    anyblas_type factors; /* of a product on the 16-bit tensor cores */
    ab_form forms[2];
    int registers; /* the most for a work-item on an NVIDIA card, or 0 */
    bool for_sm_90a;
} ab_kernel;

typedef struct {
    const void *value;
    size_t size;
} ab_argument;

/* clang-format off */
#define AB_VALUE(variable) {&(variable), sizeof(variable)}
#define AB_MEMORY(variable) {&(variable), sizeof(cl_mem)}
#define AB_FACTOR(type, factor) {ab_as_element(type, factor, &(ab_element){0}), (size_t)ab_types[type].size}
/* clang-format on */

/* Runs `groups` work-groups on the ab_arguments that follow. */
#define ab_launch(exec, spec, groups, ...)                                                         \
    ab_launch_list(exec, spec, groups, (const ab_argument[]){__VA_ARGS__, {NULL, 0}})

anyblas_status ab_launch_list(ab_exec *exec, const ab_kernel *spec, int64_t groups,
                              const ab_argument *arguments);

void ab_drop_kernels(ab_device *device);

static inline const void *ab_as_element(anyblas_type type, anyblas_scalar value,
                                        ab_element *element)
{
    ab_store(type, element, value);
    return element;
}

static inline vector_argument ab_vector_argument(const ab_operand *x)
{
    return (vector_argument){x->offset, x->row_step, x->rows, x->conjugated, x->batch_step};
}

static inline matrix_argument ab_matrix_argument(const ab_operand *a)
{
    return (matrix_argument){a->offset,     a->rows,     a->cols,      a->row_step, a->col_step,
                             a->batch_step, a->row_bend, a->col_bend,  a->below,    a->above,
                             a->conjugated, a->unit,     a->symmetric, a->hermitian};
}

#endif
