/* The constants that follow from the emulation's moduli. */
#ifndef AB_OPENCL_GEMM_MODULI_H
#define AB_OPENCL_GEMM_MODULI_H

#include "cl/emulation/arguments.h"

/* The largest 2-norm that a scaled line may have, with the first `count` moduli. */
float ab_most_norm(int count);

crt_argument ab_crt_argument(int count);

#endif
