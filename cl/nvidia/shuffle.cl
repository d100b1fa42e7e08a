/* Passing a whole element between the lanes of a warp. */
#include "nvidia/ptx.cl"

typedef union {
    scalar whole;
    real parts[PARTS];
    uint words[sizeof(scalar) / 4];
} number;

INLINE scalar from_lane(scalar x, int lane)
{
    number n = {x};
#pragma unroll
    for (int w = 0; w < sizeof(scalar) / 4; w++)
        n.words[w] = shuffle_from(n.words[w], lane);
    return n.whole;
}
