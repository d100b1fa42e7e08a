/* Preparing kernels on first use, and launching them. */
#ifndef AB_OPENCL_RUNTIME_PROGRAM_H
#define AB_OPENCL_RUNTIME_PROGRAM_H

#include "cl/common/arguments.h"
#include "opencl/runtime/sample.h"

/* Readies kernels that work together: builds those that are new, and checks them on the family's
 * samples, which are drawn after `call`. Entries with no source are skipped. A shape shrinks to the
 * work-groups that the driver allows for its kernel.
 *
 * If a kernel fails its check, or cannot shrink enough, this and every later call for it fail with
 * `no_kernel` set in the outcome. */
anyblas_status ab_prepare(ab_exec *exec, const ab_family *family, ab_kernel *kernels, int count,
                          const ab_call *call);

/* Prepares a family's one kernel, and launches it for the call. */
anyblas_status ab_run_kernel(ab_exec *exec, const ab_family *family, ab_kernel kernel,
                             const ab_call *call);

typedef struct {
    const void *value;
    size_t size;
} ab_argument;

/* clang-format off */
#define AB_VALUE(variable) {&(variable), sizeof(variable)}
#define AB_MEMORY(variable) {&(variable), sizeof(cl_mem)}
#define AB_FACTOR(type, factor) {ab_as_element(type, factor, &(ab_element){0}), (size_t)ab_types[type].size}
/* clang-format on */

/* Runs `groups` work-groups of a prepared kernel on the ab_arguments that follow. They take as many
 * launches as keep each short, if all of them may take `seconds` (see ab_longest_time). */
#define ab_launch(exec, spec, groups, seconds, ...)                                                \
    ab_launch_list(exec, spec, groups, seconds, (const ab_argument[]){__VA_ARGS__, {NULL, 0}})

anyblas_status ab_launch_list(ab_exec *exec, const ab_kernel *spec, int64_t groups, double seconds,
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
