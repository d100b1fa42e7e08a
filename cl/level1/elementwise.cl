/* z = alpha f(x, y) + beta z, on a batch of vectors with any increments. z is not read if beta = 0.
 *
 * The elements of all members are numbered in a row, and a group takes GROUP * ITEMS of them, so
 * short members share a group. The host exchanges the two steps if the members are interleaved.
 *
 * Options: OPERATION, one of the names below; ITEMS, the elements for each work-item. */
#include "common/types.cl"

#define FILL 1     /* z = alpha */
#define COPY 2     /* z = x, bit for bit */
#define SCALE 3    /* f = x */
#define MULTIPLY 4 /* f = x y */
#define DIVIDE 5   /* f = x / y */

INLINE scalar apply(scalar alpha, scalar u, scalar v, scalar beta, scalar old)
{
#if OPERATION == FILL
    return alpha;
#elif OPERATION == COPY
    return u;
#else
    const scalar f = OPERATION == SCALE ? u : OPERATION == MULTIPLY ? scale(u, v) : divide(u, v);
    return is_zero(beta) ? scale(alpha, f) : scale(alpha, f) + scale(beta, old);
#endif
}

INLINE long place(vector_argument v, long i, long member)
{
    return v.offset + i * v.step + member * v.batch_step;
}

KERNEL(GROUP)
void elementwise(grid_argument grid, long count, scalar alpha, global const scalar *x,
                 vector_argument xv, global const scalar *y, vector_argument yv, scalar beta,
                 global scalar *z, vector_argument zv)
{
    const long n = zv.length, first = (long)group_id(grid) * (GROUP * ITEMS) + local_id();
    const uint members = GROUP / (uint)min(n, GROUP + 1L), jump = GROUP - members * (uint)n;
    long member = first < n ? 0 : first / n, i = first - member * n, at[ITEMS];
    scalar u[ITEMS], v[ITEMS], old[ITEMS];

#pragma unroll
    for (int t = 0; t < ITEMS; t++) {
        const bool inside = member < count;
        at[t] = inside ? place(zv, i, member) : -1;
        u[t] = OPERATION >= COPY && inside ? x[place(xv, i, member)] : alpha;
        v[t] = OPERATION >= MULTIPLY && inside ? y[place(yv, i, member)] : alpha;
        old[t] = OPERATION >= SCALE && inside && !is_zero(beta) ? z[at[t]] : alpha;
        i += jump;
        member += members + (i >= n);
        i -= i >= n ? n : 0;
    }
#pragma unroll
    for (int t = 0; t < ITEMS; t++)
        if (at[t] >= 0)
            z[at[t]] = apply(alpha, conjugate_if(xv.conjugated, u[t]),
                             conjugate_if(yv.conjugated, v[t]), beta, old[t]);
}
