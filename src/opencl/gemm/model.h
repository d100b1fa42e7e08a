/* Which variant of gemm a product takes, by a rough model of time. */
#ifndef AB_OPENCL_GEMM_MODEL_H
#define AB_OPENCL_GEMM_MODEL_H

#include "opencl/runtime/device.h"

typedef struct {
    const ab_gemm_variant *variant; /* NULL if none is usable */
    int64_t shares;                 /* into which the sum is split, to fill the device */
} ab_gemm_choice;

/* What should be quickest for a product with a column-major c. `excluded` has a bit for each
 * variant not to use. */
ab_gemm_choice ab_best_gemm(const ab_device *device, const ab_call *call, uint64_t excluded);

/* In how many turns to sum each tile of the last wave, for a launch of this depth in reals. */
int64_t ab_tail_turns(const ab_device *device, const ab_call *call, const ab_gemm_variant *v,
                      int64_t tiles, int64_t depth);

/* Whether the variant cannot read `factor`, the call's a or b, where it lies. */
bool ab_must_pack(const ab_device *device, const ab_gemm_variant *v, const ab_operand *factor,
                  const ab_call *call);

#endif
