/* Solves A X = X in place in one launch, for an X of few columns.
 *
 * A group takes 32 rows of one column. Its warps go through the squares before the diagonal, each
 * as soon as its part of the solution appears on `board`, and the first warp then substitutes.
 * Groups take their rows in the order in which they start, so none waits for one that has not.
 *
 * The host fills `board` with ones. Its first word counts the groups, and the rest is the solution,
 * in which that NaN means "not yet".
 *
 * Option: EDGE, which is 32. */
#include "nvidia/ptx.cl"
#include "quotient.cl"
#include "tile.cl"

#if DOUBLE
#define is_missing(x) (as_long(x) == -1)
#else
#define is_missing(x) (as_int(x) == -1)
#endif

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

INLINE void post(global real *place, scalar x)
{
    const number n = {x};
#pragma unroll
    for (int p = 0; p < PARTS; p++)
        store_for_all(place + p, is_missing(n.parts[p]) ? NAN : n.parts[p]);
}

/* A group whose turn is far off asks less often, to leave the way free for the next one. */
INLINE scalar await_post(global const real *place, int distance)
{
    number n;

    for (;;) {
        bool missing = false;
#pragma unroll
        for (int p = 0; p < PARTS; p++) {
            n.parts[p] = load_from_any(place + p);
            missing |= is_missing(n.parts[p]);
        }
        if (!in_any_lane(missing))
            return n.whole;
        if (distance > 2)
            sleep_for(min(distance, 16) * 128);
    }
}

/* Lane p holds the right-hand side of row p, and gets its unknown. */
INLINE scalar substitute(scalar side, local const scalar *as, local const scalar *inverses,
                         int flip, int height)
{
    const int lane = get_local_id(0);
    scalar own = 0;

#pragma unroll 8
    for (int p = 0; p < EDGE; p++) {
        const scalar factor = as[AT(lane, p)], pivot = as[AT(p, p)], inverse = inverses[p];
        const scalar shared = from_lane(side, p);
        const scalar unknown = (p ^ flip) < height ? quotient(shared, pivot, inverse) : 0;
        side -= multiply(factor, unknown);
        own = lane == p ? unknown : own;
    }
    return own;
}

KERNEL(GROUP)
void chain(global const scalar *a, matrix_argument am, global scalar *x, matrix_argument xm,
           global real *board, uint chains)
{
    local scalar as[TILE], inverses[EDGE], sums[GROUP];
    local uint ticket;
    const int item = get_local_id(0), lane = item % EDGE, warp = item / EDGE;

    if (item == 0)
        ticket = atomic_inc((global uint *)board) + 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint chain = ticket % chains, member = chain / (uint)xm.cols;
    const int step = ticket / chains, squares = (xm.rows + EDGE - 1) / EDGE;
    const int flip = am.above ? EDGE - 1 : 0, stride = am.above ? -EDGE : EDGE;
    const int reach = min((am.below + am.above + EDGE - 1) / EDGE, (long)step);
    const long top = (long)(am.above ? squares - 1 - step : step) * EDGE, i = top + (lane ^ flip);
    scalar square[ROUNDS], sum = 0;

    a += member * am.batch_step;
    x += position(xm, i, chain % (uint)xm.cols) + member * xm.batch_step;
    board += (1 + (long)chain * squares) * EDGE * PARTS;
    const scalar given = warp == 0 && i < xm.rows ? *x : 0;
    fetch_tile(square, a, am, top, top);
    publish_tile(as, square, am, flip, flip);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (warp == 0)
        inverses[lane] = reciprocal(as[AT(lane, lane)]);

    for (int back = reach - warp; back > 0; back -= LINES) {
        const long j = top - (long)back * stride;
        scalar run[EDGE], parts[4] = {0};
#pragma unroll
        for (int t = 0; t < EDGE; t += RUN)
            read_run(run + t, 1, a, am, i, j + t, true);
        const scalar known = await_post(board + (j + lane) * PARTS, back);
#pragma unroll
        for (int t = 0; t < EDGE; t++)
            parts[t % 4] += multiply(run[t], from_lane(known, t));
        sum += (parts[0] + parts[1]) + (parts[2] + parts[3]);
    }
    sums[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (warp != 0)
        return;
#pragma unroll
    for (int other = 1; other < LINES; other++)
        sum += sums[other * EDGE + lane];
    const scalar own = substitute(given - sum, as, inverses, flip, min(xm.rows - top, (long)EDGE));
    post(board + i * PARTS, own);
    if (i < xm.rows)
        *x = own;
}
