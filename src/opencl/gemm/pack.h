/* Bringing the factors of a product into a form that its gemm kernel reads. */
#ifndef AB_OPENCL_GEMM_PACK_H
#define AB_OPENCL_GEMM_PACK_H

#include "opencl/gemm/panels.h"
#include "opencl/runtime/program.h"

/* The last two arguments of the kernels that use the scheduler state. Unless `used`, the first has
 * size 0, which ends the argument list. */
#define AB_SCHEDULER(p, used)                                                                      \
    {&(p)->exec->queue->scheduler, (used) ? sizeof(cl_mem) : 0}, AB_VALUE((p)->exec->device->serial)

/* The kernel that packs a side, which has no source if the side is read in place. */
ab_kernel ab_pack_kernel(const product *p, const side *s);

/* The layout in which the gemm kernel finds a side. */
ab_form ab_form_of(const product *p, const side *s);

/* Advances a side to the panel that starts here, and packs it if need be. */
anyblas_status ab_pack(product *p, side *s, int64_t member, int64_t row, int64_t k);

/* A side's current panel, as the gemm kernel is given it. */
typedef struct {
    cl_mem memory;
    matrix_argument matrix;
} panel;

panel ab_current_panel(const product *p, const side *s);

#endif
