/* Solves A X = X in place, for the diagonal block of a triangle from row `first` to its end.
 *
 * A group takes EDGE columns of one member, and goes through their squares in the order of the
 * solve. It subtracts what the squares before contribute, within the band, then substitutes. No
 * block is inverted, which keeps it backward stable. A lane holds a column, and a line ROUNDS
 * neighbouring rows. An upper triangle is reversed on its way into local memory, and so is lower.
 *
 * Option: EDGE. */
#include "quotient.cl"
#include "tile.cl"

INLINE void store_tile(local const scalar *tile, int flip, global scalar *x, matrix_argument m,
                       long i, long j)
{
    const places p = my_places(m);

    x += m.offset + (i + p.row) * m.row_step + (j + p.col) * m.col_step;
#pragma unroll
    for (int t = 0; t < ROUNDS; t++) {
        const int row = p.row + t * p.row_jump, col = p.col + t * p.col_jump;
        if (i + row < m.rows && j + col < m.cols)
            x[t * (p.row_jump * m.row_step + p.col_jump * m.col_step)] = tile[AT(row ^ flip, col)];
    }
}

/* Adds ROUNDS columns of `as`, from k on, times the same rows of `xs`. */
INLINE void accumulate(scalar sums[ROUNDS], local const scalar *as, local const scalar *xs, int k)
{
    const int col = get_local_id(0) % EDGE, row = get_local_id(0) / EDGE * ROUNDS;

#pragma unroll
    for (int e = 0; e < ROUNDS; e++)
#pragma unroll
        for (int t = 0; t < ROUNDS; t++)
            sums[t] += multiply(as[AT(row + t, k + e)], xs[AT(k + e, col)]);
}

/* Solves the work-item's own rows, whose right-hand sides are xs less `sums`. Rows outside the
 * matrix, which come first if it is reversed, become zero. */
INLINE void substitute(const scalar sums[ROUNDS], local const scalar *as,
                       local const scalar *inverses, local scalar *xs, int flip, int height)
{
    const int col = get_local_id(0) % EDGE, row = get_local_id(0) / EDGE * ROUNDS;
    scalar x[ROUNDS];

#pragma unroll
    for (int t = 0; t < ROUNDS; t++)
        x[t] = xs[AT(row + t, col)] - sums[t];
#pragma unroll
    for (int e = 0; e < ROUNDS; e++) {
        x[e] = ((row + e) ^ flip) < height
                   ? quotient(x[e], as[AT(row + e, row + e)], inverses[row + e])
                   : 0;
#pragma unroll
        for (int t = e + 1; t < ROUNDS; t++)
            x[t] -= multiply(as[AT(row + t, row + e)], x[e]);
    }
#pragma unroll
    for (int t = 0; t < ROUNDS; t++)
        xs[AT(row + t, col)] = x[t];
}

/* A square of A, by the places of its row and its column in the order of the solve. */
typedef struct {
    int row, col;
} job;

/* A row of squares goes from the one beside the diagonal, whose X is still in local memory, to the
 * edge of the band, and ends on the diagonal. */
INLINE job job_after(job now, int reach)
{
    if (now.row == now.col)
        return (job){now.row + 1, reach ? now.row : now.row + 1};
    return (job){now.row, now.col > max(now.row - reach, 0) ? now.col - 1 : now.row};
}

KERNEL(GROUP)
void solve(global const scalar *a, matrix_argument am, global scalar *x, matrix_argument xm,
           long first)
{
    local scalar as[TILE], xs[TILE], inverses[EDGE];
    const int item = get_local_id(0), line = item / EDGE;
    const uint across = (xm.cols + EDGE - 1) / EDGE, group = get_group_id(0);
    const long j = (long)(group % across) * EDGE, member = group / across;
    const int squares = (xm.rows - first + EDGE - 1) / EDGE, flip = am.above ? EDGE - 1 : 0;
    const int reach = min((am.below + am.above + EDGE - 1) / EDGE, (long)squares);
    const long start = am.above ? first + (squares - 1) * EDGE : first;
    const int stride = am.above ? -EDGE : EDGE;
    scalar next_a[ROUNDS], next_x[ROUNDS], sums[ROUNDS] = {0};

    a += member * am.batch_step;
    x += member * xm.batch_step;
    fetch_tile(next_a, a, am, start, start);
    fetch_tile(next_x, x, xm, start, j);
    for (job now = {0, 0}; now.row < squares; now = job_after(now, reach)) {
        const job next = job_after(now, reach);
        const long i = start + now.row * stride;
        const bool solving = now.row == now.col;

        publish_tile(as, next_a, am, flip, flip);
        if (now.col != now.row - 1)
            publish_tile(xs, next_x, xm, flip, 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (next.row < squares)
            fetch_tile(next_a, a, am, start + next.row * stride, start + next.col * stride);
        if (next.row < squares && next.col != next.row - 1)
            fetch_tile(next_x, x, xm, start + next.col * stride, j);
        if (solving && item < EDGE)
            inverses[item] = reciprocal(as[AT(item, item)]);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int turn = 0; turn < LINES; turn++) {
            if (solving && line == turn)
                substitute(sums, as, inverses, xs, flip, min(xm.rows - i, (long)EDGE));
            barrier(CLK_LOCAL_MEM_FENCE);
            if (!solving || line > turn)
                accumulate(sums, as, xs, turn * ROUNDS);
        }
        if (solving)
            store_tile(xs, flip, x, xm, i, j);
#pragma unroll
        for (int t = 0; t < ROUNDS; t++)
            sums[t] = solving ? 0 : sums[t];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
}
