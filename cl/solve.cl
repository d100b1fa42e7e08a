/* Solves A X = X in place, for the diagonal block of a triangle from row `first` to its end.
 *
 * A group takes EDGE columns of one member, and goes through their squares in the order of the
 * solve. It subtracts what the squares before contribute, within the band, then substitutes.
 * Nothing is inverted, which keeps it backward stable. A lane holds a column, and a line some rows.
 *
 * Option: EDGE. */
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

KERNEL(GROUP)
void solve(global const scalar *a, matrix_argument am, global scalar *x, matrix_argument xm,
           long first)
{
    local scalar as[TILE], xs[TILE];
    const int col = get_local_id(0) % EDGE, line = get_local_id(0) / EDGE;
    const uint across = (xm.cols + EDGE - 1) / EDGE, group = get_group_id(0);
    const long j = (long)(group % across) * EDGE, member = group / across;
    const bool lower = am.above == 0, busy = j + col < xm.cols;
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
                    sums[t] += multiply(as[AT(line + t * LINES, e)], xs[AT(e, col)]);
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        load_tile(as, a, am, i, i);
        load_tile(xs, x, xm, i, j);
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int t = 0; t < ROUNDS; t++)
            xs[AT(line + t * LINES, col)] -= sums[t];

        /* A work-item writes only its own rows, so one barrier a row is enough. */
        for (int turn = 0; turn < height; turn++) {
            const int pivot = lower ? turn : height - 1 - turn;
            if (busy && pivot % LINES == line)
                xs[AT(pivot, col)] = divide(xs[AT(pivot, col)], as[AT(pivot, pivot)]);
            barrier(CLK_LOCAL_MEM_FENCE);
            for (int row = line; busy && row < height; row += LINES)
                if (lower ? row > pivot : row < pivot)
                    xs[AT(row, col)] -= multiply(as[AT(row, pivot)], xs[AT(pivot, col)]);
        }
        store_tile(xs, x, xm, i, j);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
}
