/* Element-wise operations on two vectors, with any increments.
 *
 * A group takes GROUP * ITEMS consecutive elements. A work-item issues all of its loads before its
 * first store, which reaches memory bandwidth without vector loads, and so needs no alignment. The
 * first group starts `lead` elements before y, so that each store fills whole lines of the cache.
 *
 * Options: OPERATION, one of the names below; ITEMS, the elements for each work-item. */
#include "common/types.cl"

#define COPY 1   /* y = x */
#define SWAP 2   /* x, y = y, x */
#define SCALE 3  /* y = a x */
#define AXPBY 4  /* y = a x + b y */
#define ROTATE 5 /* x, y = c x + d y, a x + b y */

#define READS_Y (OPERATION != COPY && OPERATION != SCALE)

/* They are one argument, since each adds to the driver's time for a launch. */
typedef struct {
    scalar a, b, c, d;
} factors;

INLINE void apply(scalar u, scalar v, global scalar *x, global scalar *y, factors f)
{
#if OPERATION == COPY
    *y = u;
#elif OPERATION == SWAP
    *x = v;
    *y = u;
#elif OPERATION == SCALE
    *y = scale(f.a, u);
#else
#if OPERATION == ROTATE
    *x = scale(f.c, u) + scale(f.d, v);
#endif
    *y = scale(f.a, u) + scale(f.b, v);
#endif
}

INLINE bool is_element(vector_argument v, long i)
{
    return (ulong)i < (ulong)v.length;
}

KERNEL(GROUP)
void map(grid_argument grid, global scalar *x, vector_argument xv, global scalar *y,
         vector_argument yv, factors f, int lead)
{
    const long first = (long)group_id(grid) * (GROUP * ITEMS) + local_id() - lead;
    const long x_step = GROUP * xv.step, y_step = GROUP * yv.step;
    scalar u[ITEMS], v[ITEMS];

    x += xv.offset + first * xv.step;
    y += yv.offset + first * yv.step;
#pragma unroll
    for (int t = 0; t < ITEMS; t++) {
        u[t] = is_element(xv, first + t * GROUP) ? x[t * x_step] : 0;
        v[t] = !READS_Y ? 0 : is_element(yv, first + t * GROUP) ? y[t * y_step] : 0;
    }
#pragma unroll
    for (int t = 0; t < ITEMS; t++)
        if (is_element(yv, first + t * GROUP))
            apply(conjugate_if(xv.conjugated, u[t]), v[t], x + t * x_step, y + t * y_step, f);
}
