/* The product u l, in place, of the triangles in a square of at most EDGE rows. A general square
 * holds both, and l has a unit diagonal. A Hermitian one holds l, and u is its conjugate transpose.
 *
 * A group takes one member of the batch, and a work-item one row.
 *
 * Option: EDGE, which equals GROUP. */
#include "lapack/leaf.cl"

KERNEL(GROUP)
void lauu2(grid_argument grid, global scalar *a, matrix_argument m)
{
    local scalar tile[TILE];
    const int i = local_id(), n = m.rows;
    const bool general = m.above;

    a += m.offset + (long)group_id(grid) * m.batch_step;
    load_square(tile, a, m);
    for (int j = 0; i < n && j < (general ? n : i + 1); j++) {
        scalar sum = 0;
        for (int k = max(i, j); k < n; k++) {
            const scalar u = general ? AT(i, k) : conjugate_if(true, AT(k, i));
            sum += general && k == j ? u : multiply(u, AT(k, j));
        }
        ELEMENT(i, j) = !general && i == j ? real_part(sum) : sum;
    }
}
