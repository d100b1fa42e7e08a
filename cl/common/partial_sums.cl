/* Adds up partial sums in global memory, in a fixed order. */
#include "types.cl"

#define GATHERED 8 /* loads in flight */

/* The sum of partials[v step] for v = first, first + jump, and so on up to `end`. */
INLINE scalar gather(global const scalar *partials, long step, uint first, uint end, uint jump)
{
    scalar sum = 0;

    for (uint v = first; v < end; v += GATHERED * jump) {
        scalar terms[GATHERED];
#pragma unroll
        for (uint t = 0; t < GATHERED; t++)
            terms[t] = v + t * jump < end ? partials[(v + t * jump) * step] : 0;
#pragma unroll
        for (int t = 0; t < GATHERED; t++)
            sum += terms[t];
    }
    return sum;
}
