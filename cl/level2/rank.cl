/* Rank-1 and rank-2 updates of the stored part of A: A += alpha x y^T, and with `both` also the
 * transpose of that term, which is conjugated if A is Hermitian.
 *
 * A group takes one tile. A should be column-major.
 *
 * Option: EDGE, the side of a tile. */
#include "common/tile.cl"

KERNEL(GROUP)
void rank(grid_argument grid, scalar alpha, global const scalar *x, vector_argument xv,
          global const scalar *y, vector_argument yv, global scalar *a, matrix_argument m,
          uint both)
{
    const uint down = (m.rows + EDGE - 1) / EDGE, group = group_id(grid);
    const long i = (long)(group % down) * EDGE + local_id() % EDGE;
    const long first = (long)(group / down) * EDGE + local_id() / EDGE;
    scalar sums[ROUNDS];

#pragma unroll
    for (int t = 0; t < ROUNDS; t++) {
        const long j = first + t * LINES;
        if (!is_stored(m, i, j))
            continue;
        sums[t] = a[position(m, i, j)] + multiply(scale(alpha, entry(y, yv, j)), entry(x, xv, i));
        if (both)
            sums[t] +=
                conjugate_if(m.hermitian, multiply(scale(alpha, entry(x, xv, j)), entry(y, yv, i)));
    }
#pragma unroll
    for (int t = 0; t < ROUNDS; t++) {
        const long j = first + t * LINES;
        if (is_stored(m, i, j))
            a[position(m, i, j)] = m.hermitian && i == j ? real_part(sums[t]) : sums[t];
    }
}
