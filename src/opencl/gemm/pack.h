/* Bringing the factors of a product into a form that its gemm kernel reads. */
#ifndef AB_OPENCL_GEMM_PACK_H
#define AB_OPENCL_GEMM_PACK_H

#include "opencl/gemm/panels.h"
#include "opencl/runtime/program.h"

/* The last two arguments of the kernels that use the desk. For the others they end the list. */
#define AB_DESK(p, used)                                                                           \
    {&(p)->device->desk, (used) ? sizeof(cl_mem) : 0}, AB_VALUE((p)->device->serial)

static inline bool ab_packs_pieces(const product *p)
{
    return p->variant->engine >= AB_MMA && !ab_reads_matrices(p->variant);
}

/* Moves a side on to the panel that starts here, and packs it if need be. */
anyblas_status ab_pack(product *p, side *s, int64_t member, int64_t row, int64_t k);

/* A side's present panel, as gemm finds it. */
typedef struct {
    cl_mem memory;
    matrix_argument matrix;
    ab_form form;
} panel;

panel ab_current_panel(const product *p, const side *s);

#endif
