/* Reductions of one or two vectors to a number, summed in a fixed order.
 *
 * Blocks of GROUP * ITEMS elements go to the groups round-robin, and each group writes one partial
 * result. A second launch of one group, with the number of partial results in `merging`, combines
 * them. Any grid of a single group writes the final result.
 *
 * Options: OPERATION, one of the names below; RESULT, the result's type; ITEMS. */
#include "common/types.cl"

#define DOT 1
#define ASUM 2
#define NRM2 3
#define IAMAX 4

#if COMPLEX
#define magnitude(u) (fabs((u).x) + fabs((u).y))
#else
#define magnitude(x) fabs(x)
#endif

#if OPERATION == DOT || OPERATION == ASUM
#if OPERATION == ASUM
typedef real result;
#define term(x, y) magnitude(x)
#elif RESULT == F64
typedef double result;
#define term(x, y) ((result)(x) * (y))
#else
typedef scalar result;
#define term(x, y) multiply(x, y)
#endif
typedef result partial;
#define IDENTITY 0
#define absorb(sum, x, y, i) ((sum) + term(x, y))
#define merge(p, q) ((p) + (q))
#define finish(sum) (sum)

#elif OPERATION == NRM2
/* Blue's method: small, middling and large values have a sum each, scaled by powers of two so that
 * no square underflows and 2^43 of them do not overflow. */
typedef real result;
typedef real4 partial;
#define IDENTITY 0
#define merge(p, q) ((p) + (q))
#if DOUBLE
#define SMALL 0x1p-511
#define LARGE 0x1p486
#define SCALE_UP 0x1p563
#define SCALE_DOWN 0x1p-538
#else
#define SMALL 0x1p-63f
#define LARGE 0x1p42f
#define SCALE_UP 0x1p86f
#define SCALE_DOWN 0x1p-86f
#endif

INLINE partial add_square(partial sums, real x)
{
    const bool small = (fabs(x) < SMALL), large = (fabs(x) > LARGE);
    const real scaled = x * (small ? SCALE_UP : large ? SCALE_DOWN : 1), square = scaled * scaled;
    return sums + (partial)(small ? square : 0, small || large ? 0 : square, large ? square : 0, 0);
}

#if COMPLEX
#define absorb(sums, u, v, i) add_square(add_square(sums, (u).x), (u).y)
#else
#define absorb(sums, u, v, i) add_square(sums, u)
#endif

INLINE result finish(partial sums)
{
    if (sums.z > 0)
        return sqrt(sums.z + sums.y * SCALE_DOWN * SCALE_DOWN) * (1 / SCALE_DOWN);
    if (sums.y == 0)
        return sqrt(sums.x) * (1 / SCALE_UP);
    return sqrt(sums.y + sums.x * (1 / SCALE_UP) * (1 / SCALE_UP));
}

#else
typedef long result;
typedef struct {
    long index;
    real size;
} partial;
#define IDENTITY ((partial){-1, -2})
#define finish(best) (best).index

/* A work-item meets its elements in rising order, so a tie keeps the first. NaN counts as -1. */
INLINE partial absorb(partial best, scalar x, scalar y, long i)
{
    const real size = fmax(magnitude(x), -1);
    return size > best.size ? (partial){i, size} : best;
}

INLINE partial merge(partial p, partial q)
{
    return q.size > p.size || (q.size == p.size && q.index < p.index) ? q : p;
}
#endif

INLINE partial reduce_blocks(grid_argument grid, long n, global const scalar *x, vector_argument xv,
                             global const scalar *y, vector_argument yv)
{
    partial mine = IDENTITY;
    for (long first = (long)group_id(grid) * (GROUP * ITEMS) + local_id(); first < n;
         first += grid.groups * (GROUP * ITEMS)) {
        global const scalar *xs = x + xv.offset + first * xv.step;
        global const scalar *ys = y + yv.offset + first * yv.step;
        const int left = (int)min(n - first, (long)GROUP * ITEMS);
        scalar u[ITEMS], v[ITEMS];
#pragma unroll
        for (int t = 0; t < ITEMS; t++) {
            u[t] = t * GROUP < left ? xs[t * GROUP * xv.step] : 0;
            v[t] = OPERATION != DOT ? 0 : t * GROUP < left ? ys[t * GROUP * yv.step] : 0;
        }
#pragma unroll
        for (int t = 0; t < ITEMS; t++)
            if (t * GROUP < left)
                mine = absorb(mine, conjugate_if(xv.conjugated, u[t]),
                              conjugate_if(yv.conjugated, v[t]), first + t * GROUP);
    }
    return mine;
}

KERNEL(GROUP)
void reduce(grid_argument grid, global const scalar *x, vector_argument xv, global const scalar *y,
            vector_argument yv, global partial *partials, long merging, global result *out,
            long out_offset)
{
    local partial tree[GROUP];
    const int item = local_id();
    partial mine = reduce_blocks(grid, merging ? 0 : xv.length, x, xv, y, yv);

    for (int i = item; i < merging; i += GROUP)
        mine = merge(mine, partials[i]);
    tree[item] = mine;
    for (int width = GROUP / 2; width > 0; width /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < width)
            tree[item] = merge(tree[item], tree[item + width]);
    }
    if (item == 0 && grid.groups == 1)
        out[out_offset] = finish(tree[0]);
    else if (item == 0)
        partials[group_id(grid)] = tree[0];
}
