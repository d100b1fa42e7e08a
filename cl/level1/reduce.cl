/* Reductions of one or two vectors to a number, summed in a fixed order, for each member of a
 * batch.
 *
 * Each member has `lanes` work-items in each of `splits` groups. Its blocks of lanes * ITEMS
 * elements go to those groups round-robin, and each writes one partial result. A second launch,
 * with their number in `merging`, combines them. A launch with one split writes the final results.
 *
 * Options: OPERATION, one of the names below; RESULT, the result's type; ITEMS; MANY, unless there
 * is one member, whose lanes are then the whole group. */
#include "common/types.cl"

#define DOT 1
#define SUM 2
#define ASUM 3
#define NRM2 4
#define IAMAX 5
#define IAMIN 6

#if COMPLEX
#define magnitude(u) (fabs((u).x) + fabs((u).y))
#else
#define magnitude(x) fabs(x)
#endif

#if OPERATION <= ASUM
#if OPERATION == SUM
typedef scalar result;
#define term(x, y) (x)
#elif OPERATION == ASUM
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
#define IDENTITY ((partial){-1, -INFINITY})
#define finish(best) (best).index

/* A work-item meets its elements in rising order, so a tie keeps the first. NaN never wins. */
INLINE partial absorb(partial best, scalar x, scalar y, long i)
{
    const real size = OPERATION == IAMAX ? magnitude(x) : -magnitude(x);
    return size > best.size ? (partial){i, size} : best;
}

/* In a tie, the index -1 of a work-item with no elements loses. */
INLINE partial merge(partial p, partial q)
{
    return q.size > p.size || (q.size == p.size && (ulong)q.index < (ulong)p.index) ? q : p;
}
#endif

/* Takes ITEMS elements, `lanes` apart, from element `first`; or only those within `left` of it. The
 * loads have no conditions, since a compiler may wait for each load that has one. */
INLINE partial absorb_block(partial mine, global const scalar *x, vector_argument xv,
                            global const scalar *y, vector_argument yv, long first, int lanes,
                            int left)
{
    scalar u[ITEMS], v[ITEMS];

    x += xv.offset + first * xv.step, y += yv.offset + first * yv.step;
#pragma unroll
    for (int t = 0; t < ITEMS; t++) {
        const int at = t * lanes < left ? t * lanes : 0;
        u[t] = x[at * xv.step];
        v[t] = OPERATION == DOT ? y[at * yv.step] : 0;
    }
#pragma unroll
    for (int t = 0; t < ITEMS; t++) {
        const partial more = absorb(mine, conjugate_if(xv.conjugated, u[t]),
                                    conjugate_if(yv.conjugated, v[t]), first + t * lanes);
        mine = t * lanes < left ? more : mine;
    }
    return mine;
}

INLINE partial reduce_blocks(long n, global const scalar *x, vector_argument xv,
                             global const scalar *y, vector_argument yv, long first, int lanes,
                             long jump)
{
    partial mine = IDENTITY;

#if OPERATION >= IAMAX
    mine.index = first < n ? first : -1;
#endif
    for (; first + (ITEMS - 1) * lanes < n; first += jump)
        mine = absorb_block(mine, x, xv, y, yv, first, lanes, ITEMS * lanes);
    return first < n ? absorb_block(mine, x, xv, y, yv, first, lanes, n - first) : mine;
}

KERNEL(GROUP)
void reduce(grid_argument grid, global const scalar *x, vector_argument xv, global const scalar *y,
            vector_argument yv, global partial *partials, global result *out, reduce_argument r)
{
    local partial tree[GROUP];
    const uint item = local_id(), group = group_id(grid), splits = r.splits;
    const uint lanes = MANY ? r.lanes : GROUP, members = GROUP / lanes;
    const bool across = MANY && r.interleaved;
    const uint lane = across ? item / members : item % lanes, apart = across ? members : 1;
    const uint split = MANY ? group % splits : group;
    const long member =
        MANY ? (long)(group / splits) * members + (across ? item % members : item / lanes) : 0;
    const bool inside = member < r.count;
    partial mine =
        reduce_blocks(inside && !r.merging ? xv.length : 0, x + member * xv.batch_step, xv,
                      y + member * yv.batch_step, yv, (long)split * lanes * ITEMS + lane, lanes,
                      (long)splits * lanes * ITEMS);

    for (int i = lane; inside && i < r.merging; i += lanes)
        mine = merge(mine, partials[member * r.merging + i]);
    tree[item] = mine;
    for (int width = GROUP / 2; width > 0; width /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < width && width < lanes)
            tree[item] = merge(tree[item], tree[item + width * apart]);
    }
    if (lane == 0 && inside && splits == 1)
        out[r.offset + member * r.batch_step] = finish(tree[item]);
    else if (lane == 0 && inside)
        partials[member * splits + split] = tree[item];
}
