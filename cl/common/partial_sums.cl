/* Adds up partial sums in global memory, in a fixed order. */
#include "common/types.cl"

#define IN_FLIGHT 8 /* loads that are issued before the first is added */

/* The sum of partials[v * step] for v = first, first + jump, ... below `end`. */
INLINE scalar sum_parts(global const scalar *partials, long step, uint first, uint end, uint jump)
{
    scalar sum = 0;

    for (uint v = first; v < end; v += IN_FLIGHT * jump) {
        scalar terms[IN_FLIGHT];
#pragma unroll
        for (uint t = 0; t < IN_FLIGHT; t++)
            terms[t] = v + t * jump < end ? partials[(v + t * jump) * step] : 0;
#pragma unroll
        for (int t = 0; t < IN_FLIGHT; t++)
            sum += terms[t];
    }
    return sum;
}
