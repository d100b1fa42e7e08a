/* The host's results for the samples of sample.h. */
#ifndef AB_OPENCL_RUNTIME_REFERENCE_H
#define AB_OPENCL_RUNTIME_REFERENCE_H

#include "base/error.h"
#include "call/call.h"

/* The operands are at their offsets in both memories, which start equal. Writes the call's result
 * to `wanted`. A solve is made exact the other way round: `given` gets the right-hand side whose
 * solution is the c that they hold. So is a factorization. */
anyblas_status ab_compute_reference(const ab_call *call, char *given, char *wanted);

/* Its part for one member of AB_GEQRT, AB_LATRD or AB_LABRD. `in` is on the given memory, and `out`
 * on the wanted. */
void ab_compute_reflectors(const ab_call *in, const ab_call *out);

#endif
