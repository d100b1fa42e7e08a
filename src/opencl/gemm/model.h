/* Which variant of gemm a product takes, and how its sums are split, by a rough model of time. */
#ifndef AB_OPENCL_GEMM_MODEL_H
#define AB_OPENCL_GEMM_MODEL_H

#include "opencl/gemm/variants.h"

typedef struct {
    const ab_gemm_variant *variant; /* NULL if none is usable */
    int64_t splits;                 /* for split-k: the parts of every sum, to fill the device */
} ab_gemm_choice;

/* What should be quickest for a product with a column-major c. */
ab_gemm_choice ab_best_gemm(const ab_exec *exec, const ab_call *call, ab_variant_set excluded);

/* For stream-k: the parts in which to sum each tile of the last wave, at this depth in reals. */
int64_t ab_stream_k_splits(const ab_profile *profile, const ab_call *call, const ab_gemm_variant *v,
                           int64_t tiles, int64_t depth);

/* Whether the variant cannot read `factor`, the call's a or b, in place. */
bool ab_must_pack(const ab_profile *profile, const ab_gemm_variant *v, const ab_operand *factor,
                  const ab_call *call);

#endif
