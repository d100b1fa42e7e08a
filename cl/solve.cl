/* Solves A X = X in place, for the diagonal block of a triangle from row `first` to its end.
 *
 * A group takes EDGE columns of one member, and goes through their squares in the order of the
 * solve. It subtracts what the squares before contribute, within the band, then substitutes.
 * Nothing is inverted, which keeps it backward stable. A lane holds a column, and a line some rows.
 *
 * Option: EDGE. */
#define ODD_LOADS 4 /* every square on the diagonal is odd, and nothing hides its latency */
#include "tile.cl"

INLINE void store_tile(local const scalar *tile, global scalar *x, matrix_argument m, long i,
                       long j)
{
    const int lane = get_local_id(0) % EDGE;

    for (int line = get_local_id(0) / EDGE; line < EDGE; line += LINES) {
        const int row = m.row_step <= m.col_step ? lane : line, col = lane + line - row;
        if (i + row < m.rows && j + col < m.cols)
            x[position(m, i + row, j + col)] = tile[AT(row, col)];
    }
}

/* Solves one square, whose right-hand sides are xs less `sums`. A work-item keeps its rows in
 * registers, and publishes each in its turn. Ends with a barrier. */
INLINE void substitute(local const scalar *as, local scalar *xs, scalar sums[ROUNDS], int flip,
                       int height, bool busy)
{
    const int col = get_local_id(0) % EDGE, line = get_local_id(0) / EDGE;

#pragma unroll
    for (int t = 0; t < ROUNDS; t++)
        sums[t] = xs[AT((line + t * LINES) ^ flip, col)] - sums[t];
#pragma unroll
    for (int t = 0; t < ROUNDS; t++)
        for (int turn = 0; turn < LINES; turn++) {
            const int pivot = (turn + t * LINES) ^ flip;
            if (turn == line)
                xs[AT(pivot, col)] =
                    busy && pivot < height ? divide(sums[t], as[AT(pivot, pivot)]) : 0;
            barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
            for (int later = t; later < ROUNDS; later++)
                sums[later] -=
                    multiply(as[AT((line + later * LINES) ^ flip, pivot)], xs[AT(pivot, col)]);
        }
}

KERNEL(GROUP)
void solve(global const scalar *a, matrix_argument am, global scalar *x, matrix_argument xm,
           long first)
{
    local scalar as[TILE], xs[TILE];
    const int col = get_local_id(0) % EDGE, line = get_local_id(0) / EDGE;
    const uint across = (xm.cols + EDGE - 1) / EDGE, group = get_group_id(0);
    const long j = (long)(group % across) * EDGE, member = group / across;
    const bool lower = am.above == 0, busy = j + col < xm.cols;
    const int flip = lower ? 0 : EDGE - 1; /* turns a place in the order of the solve into a row */
    const int squares = (xm.rows - first + EDGE - 1) / EDGE;
    const int reach = min((am.below + am.above + EDGE - 1) / EDGE, (long)squares);

    a += member * am.batch_step;
    x += member * xm.batch_step;
    for (int step = 0; step < squares; step++) {
        const long i = first + (long)(lower ? step : squares - 1 - step) * EDGE;
        const int height = min(xm.rows - i, (long)EDGE);
        scalar sums[ROUNDS] = {0};

        for (int back = min(step, reach); back > 0; back--) {
            const long k = i + (lower ? -back : back) * EDGE;
            load_tile(as, a, am, i, k);
            load_tile(xs, x, xm, k, j);
            barrier(CLK_LOCAL_MEM_FENCE);
            for (int e = 0; busy && e < EDGE; e++)
#pragma unroll
                for (int t = 0; t < ROUNDS; t++)
                    sums[t] += multiply(as[AT((line + t * LINES) ^ flip, e)], xs[AT(e, col)]);
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        load_tile(as, a, am, i, i);
        load_tile(xs, x, xm, i, j);
        barrier(CLK_LOCAL_MEM_FENCE);
        substitute(as, xs, sums, flip, height, busy);
        store_tile(xs, x, xm, i, j);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
}
