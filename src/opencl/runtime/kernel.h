/* What describes a kernel: its source and its build options. */
#ifndef AB_OPENCL_RUNTIME_KERNEL_H
#define AB_OPENCL_RUNTIME_KERNEL_H

#include "cl/emulation/arguments.h"
#include "opencl/runtime/device.h"

/* The files of cl/, each with its includes. build-aux/embed writes the definitions. */
extern const unsigned char ab_source_map[], ab_source_elementwise[], ab_source_convert[],
    ab_source_reduce[], ab_source_geam[], ab_source_geam_direct[], ab_source_permute[],
    ab_source_matvec[], ab_source_symv[], ab_source_rank[], ab_source_solve[],
    ab_source_solve_tiny[], ab_source_chain[], ab_source_pack[], ab_source_pack_slices[],
    ab_source_gemm[], ab_source_gemm_batch[], ab_source_gemm_direct16[], ab_source_gemm_mma16[],
    ab_source_gemm_mma64[], ab_source_gemm_tma64[], ab_source_gemm_wgmma[], ab_source_merge[],
    ab_source_getf2[], ab_source_potf2[], ab_source_trti2[], ab_source_lauu2[], ab_source_laswp[],
    ab_source_find_zero[], ab_source_gemv[], ab_source_substitute[], ab_source_lu_panel[],
    ab_source_geqrt[], ab_source_qr_panel[], ab_source_larfg[], ab_source_latrd[],
    ab_source_labrd[], ab_source_laed[], ab_source_singular[];
extern const unsigned char ab_source_gemm_int8[], ab_source_pack_int8[], ab_source_measure[],
    ab_source_scale_lines[], ab_source_judge[], ab_source_rebuild[];

/* The layout in which a tensor-core kernel reads a factor: packed panels, MN-major or K-major. See
 * cl/nvidia/forms.cl. To geam_direct.cl, AB_ACROSS marks an operand that it must transpose. */
typedef enum { AB_PANELS = 1, AB_DOWN, AB_ACROSS } ab_form;

/* A kernel and its build options. Pointers are to static data, and are compared by address. */
typedef struct ab_kernel {
    const unsigned char *source;
    const char *name;
    const char *operation;
    anyblas_type type, result;
    ab_shape shape;
    bool many;               /* the form for a batch of reductions, or for a group of products */
    ab_form forms[2];        /* of a and b, or 0 */
    guard_verdict condition; /* on which it runs, or 0 for always */

    /* For gemm's kernels, and else zero. `write_options` gives the build options for these. */
    bool for_sm_90a;
    bool trims; /* see cl/nvidia/load_tma.cl */
    void (*write_options)(const struct ab_kernel *spec, char *options, size_t size);
    const struct ab_gemm_variant *variant;
    anyblas_type factors; /* their type, unless packing hides it from the kernel */
    int registers;        /* the most for a work-item on an NVIDIA card, or 0 */

    struct ab_built *built; /* set by ab_prepare */
} ab_kernel;

/* Sets *most_items to the largest work-group that the driver will run the built kernel with. */
anyblas_status ab_build_kernel(ab_exec *exec, const ab_kernel *spec, cl_kernel *built,
                               int64_t *most_items);

#endif
