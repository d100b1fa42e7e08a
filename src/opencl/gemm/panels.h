/* The gemm planner's state for one product, and the sizing of its panels to fit the scratch. */
#ifndef AB_OPENCL_GEMM_PANELS_H
#define AB_OPENCL_GEMM_PANELS_H

#include "opencl/gemm/model.h"

enum { LEFT, RIGHT };

/* The kernels of a product. One that it does not need has no source. */
enum { GEMM, PACK_LEFT, PACK_RIGHT, MERGE, KERNELS };

/* One factor of a product. The right one is held transposed, so that both are rows by k. */
typedef struct {
    ab_operand factor;
    bool packed;    /* rather than read in place */
    int64_t parts;  /* rows of reals that each row packs into */
    int64_t tile;   /* rows of reals in a packed panel */
    int64_t height; /* rows packed at once */
    int64_t offset; /* of the packed copy, in reals */
    int64_t packed_row, packed_k, packed_member;
} side;

typedef struct {
    ab_exec *exec;
    const ab_call *call;
    const ab_gemm_variant *variant;
    anyblas_type sums; /* the accumulators' type */
    int64_t parts;     /* reals in an element */
    side sides[2];
    int outer;       /* the side whose panels change least often */
    bool whole_k;    /* that side is C, which is about to be overwritten; or C is 16-bit, and cannot
                        hold partial sums */
    int64_t members; /* of the batch, packed at once */
    int64_t depth;   /* k packed at once */
    int64_t splits, splits_offset; /* for split-k, and where the parts go, in elements */
    cl_mem memory;
    const ab_kernel *kernels;
    bool started; /* C has been written */
} product;

/* Whether the kernel reads a triangle or a symmetric matrix in place. */
static inline bool ab_reads_structure(const side *s)
{
    return !s->packed && !ab_is_general(&s->factor);
}

/* A product in one panel. c must be column-major. */
product ab_describe_product(ab_exec *exec, const ab_call *call, ab_gemm_choice choice);

/* Shrinks the panels of a product to fit `limit` if it can, and returns the bytes that they need.
 */
int64_t ab_size_panels(void *plan, int64_t limit);

/* In reals: the k of a packed panel, and the distance between members, which is 0 for a factor that
 * they share. */
int64_t ab_packed_depth(const product *p, int64_t depth);
int64_t ab_packed_step(const product *p, const side *s);

/* The seconds that each step of each tile adds to a grid's ab_longest_time. */
double ab_step_time(const product *p);

int64_t ab_packed_members(const side *s, int64_t members);
int64_t ab_split_step(const product *p);

#endif
