/* Triangular solve in place, X = inv(A) X, for the diagonal block of A from row `first` to its end.
 *
 * A group takes EDGE columns of one member of the batch, and solves for their tiles in order. For
 * each, it subtracts the products with the tiles already solved, within the band, and then
 * substitutes. No block is inverted, which keeps it backward stable. A work-item holds ROUNDS
 * consecutive rows of one column. The rows and columns of an upper triangle are reversed on the way
 * into local memory, so the substitution is always forward.
 *
 * Option: EDGE, the side of a tile. */
#include "common/quotient.cl"
#include "common/tile.cl"

INLINE void store_tile(local const scalar *tile, int flip, global scalar *x, matrix_argument m,
                       long i, long j)
{
    const item_map p = item_map_for(m);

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
    const int col = local_id() % EDGE, row = local_id() / EDGE * ROUNDS;

#pragma unroll
    for (int e = 0; e < ROUNDS; e++)
#pragma unroll
        for (int t = 0; t < ROUNDS; t++)
            sums[t] += multiply(as[AT(row + t, k + e)], xs[AT(k + e, col)]);
}

/* Solves for the work-item's own rows, whose right-hand sides are xs - sums. Rows outside the
 * matrix, which come first in a reversed tile, become zero. */
INLINE void substitute(const scalar sums[ROUNDS], local const scalar *as,
                       local const scalar *inverses, local scalar *xs, int flip, int height)
{
    const int col = local_id() % EDGE, row = local_id() / EDGE * ROUNDS;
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

/* A tile of A, with its row and column counted in the order of the solve. */
typedef struct {
    int row, col;
} tile_index;

/* A row of tiles starts beside the diagonal, because that tile's part of X is still in local
 * memory. It goes outward to the edge of the band, and ends with the diagonal tile. */
INLINE tile_index tile_after(tile_index now, int band_tiles)
{
    if (now.row == now.col)
        return (tile_index){now.row + 1, band_tiles ? now.row : now.row + 1};
    return (tile_index){now.row, now.col > max(now.row - band_tiles, 0) ? now.col - 1 : now.row};
}

KERNEL(GROUP)
void solve(grid_argument grid, global const scalar *a, matrix_argument am, global scalar *x,
           matrix_argument xm, long first)
{
    local scalar as[TILE], xs[TILE], inverses[EDGE];
    const int item = local_id(), line = item / EDGE;
    const uint across = (xm.cols + EDGE - 1) / EDGE, group = group_id(grid);
    const long j = (long)(group % across) * EDGE, member = group / across;
    const int tiles = (xm.rows - first + EDGE - 1) / EDGE, flip = am.above ? EDGE - 1 : 0;
    const int band_tiles = min((am.below + am.above + EDGE - 1) / EDGE, (long)tiles);
    const long start = am.above ? first + (tiles - 1) * EDGE : first;
    const int stride = am.above ? -EDGE : EDGE;
    scalar next_a[ROUNDS], next_x[ROUNDS], sums[ROUNDS] = {0};

    a += member * am.batch_step;
    x += member * xm.batch_step;
    fetch_tile(next_a, a, am, start, start);
    fetch_tile(next_x, x, xm, start, j);
    for (tile_index now = {0, 0}; now.row < tiles; now = tile_after(now, band_tiles)) {
        const tile_index next = tile_after(now, band_tiles);
        const long i = start + now.row * stride;
        const bool solving = now.row == now.col;

        stash_tile(as, next_a, am, flip, flip);
        if (now.col != now.row - 1)
            stash_tile(xs, next_x, xm, flip, 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (next.row < tiles)
            fetch_tile(next_a, a, am, start + next.row * stride, start + next.col * stride);
        if (next.row < tiles && next.col != next.row - 1)
            fetch_tile(next_x, x, xm, start + next.col * stride, j);
        if (solving && item < EDGE)
            inverses[item] = reciprocal(as[AT(item, item)]);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int active = 0; active < LINES; active++) {
            if (solving && line == active)
                substitute(sums, as, inverses, xs, flip, min(xm.rows - i, (long)EDGE));
            barrier(CLK_LOCAL_MEM_FENCE);
            if (!solving || line > active)
                accumulate(sums, as, xs, active * ROUNDS);
        }
        if (solving)
            store_tile(xs, flip, x, xm, i, j);
#pragma unroll
        for (int t = 0; t < ROUNDS; t++)
            sums[t] = solving ? 0 : sums[t];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
}
